import { stringify } from 'csv-stringify/sync';
import { type Cell, type Table, type TableRow, withNotesColumn } from './table.js';

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/**
 * Where a formula could begin. That is not only at the start: a spreadsheet that splits on semicolons or tabs sees
 * other cells than we wrote. csv-stringify's `escape_formulas` misses those, and turns negative amounts into text.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=(?:[^\S\t\r\n]|")*[=+\-@＝＋－＠])/g;

const asText = (text: string): string => (NEGATIVE_NUMBER.test(text) ? text : text.replace(FORMULA_START, "$1'"));

const isAmounts = (cell: Cell): cell is Record<string, string> => typeof cell === 'object' && cell !== null;

interface Column {
  heading: string;
  cellOf: (row: TableRow) => Cell;
}

/** Currencies are never added up, so a column of amounts becomes one for each. No amount is not 0: it may be unknown. */
function spread(name: string, rows: TableRow[]): Column[] {
  const amountIn = (currency: string) => (row: TableRow) => {
    const cell = row[name];
    return isAmounts(cell) ? cell[currency] : cell;
  };
  const currencies = new Set(rows.flatMap(({ [name]: cell }) => (isAmounts(cell) ? Object.keys(cell) : [])));
  if (currencies.size === 0) return [{ heading: name, cellOf: amountIn('') }];
  return [...currencies].sort().map((currency) => ({ heading: `${name} ${currency}`, cellOf: amountIn(currency) }));
}

/** RFC 4180, with the byte order mark without which Excel does not read it as UTF-8. */
export function toCsv(table: Table): string {
  const { columns: names, rows } = withNotesColumn(table) as Table & { rows: TableRow[] };
  const columns = names.flatMap((name) => spread(name, rows));
  const records = (rows as TableRow[]).map((row) => columns.map(({ cellOf }) => cellOf(row)));
  return stringify([columns.map(({ heading }) => heading), ...records], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[;\t\r\n]/,
    cast: { string: asText, boolean: String },
  });
}
