import Papa from 'papaparse';
import { counted } from '../../setup-runs/words.js';
import { ImportError } from '../import-error.js';
import { plainRowPattern } from './plain-rows.js';
import { type PackedFile, textOf } from './unpack.js';

const DELIMITERS = [',', ';', '\t', '|'];
const MOST_TITLE_LINES = 30;
const LONGEST_ROW = 2 ** 20;

export interface Header {
  /** In lower case, with `_` between words. */
  columns: string[];
  delimiter: string;
  line: number;
}

export interface CsvRow {
  /** Those of the wanted columns, in the file's order. */
  cells: string[];
  /** Where it starts, from 1. */
  line: number;
}

const columnName = (cell: string): string =>
  cell
    .replaceAll('"', '')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

/** Text in which every line, the last one too, ends in `\n`. */
async function* withPlainLineEnds(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const piece of pieces) {
    const text = afterReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    afterReturn = piece.endsWith('\r');
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
  yield '\n';
}

/** Every way to read one of the first lines as the header: a title may stand above it, and the separator varies. */
export async function possibleHeaders(file: PackedFile): Promise<Header[]> {
  let start = '';
  for await (const text of withPlainLineEnds(textOf(file))) {
    start += text;
    if (start.length > 20_000) break;
  }
  return start.split('\n', MOST_TITLE_LINES).flatMap((text, index) =>
    DELIMITERS.map((delimiter) => ({
      columns: text.split(delimiter).map(columnName),
      delimiter,
      line: index + 1,
    })).sort((one, other) => other.columns.length - one.columns.length),
  );
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

const isFilled = (cell: string): boolean => cell.trim() !== '';

/** The rows below the header that are not empty, some hundreds at a time. */
export async function* rowsOf(
  file: PackedFile,
  header: Header,
  wanted: readonly string[],
  onBytes?: (count: number) => void,
): AsyncGenerator<CsvRow[]> {
  // Papa's own streaming cannot wait for a consumer, and knows no line numbers.
  const parser = new Papa.Parser({ delimiter: header.delimiter, newline: '\n' });
  const width = header.columns.findLastIndex(Boolean) + 1;
  const isWanted = header.columns.slice(0, width).map((column) => wanted.includes(column));
  const plainRow = plainRowPattern(header.delimiter, isWanted);
  let rest = '';
  let line = 1;
  const fault = (message: string): ImportError => new ImportError(`${file.name}, line ${line}: ${message}`);
  const unclosedQuote = (): ImportError => fault('a quotation mark is out of place, or the row does not end.');
  // Spreadsheets pad rows with empty cells. Any other difference would put values under the wrong column.
  const wantedOf = (cells: string[]): string[] => {
    if (cells.length >= width && !cells.slice(width).some(isFilled)) return cells.filter((_, at) => isWanted[at]);
    throw fault(`the row has ${counted(cells.length, 'cell')}, but the header has ${width}.`);
  };

  for await (const piece of withPlainLineEnds(textOf(file, onBytes))) {
    rest += piece;
    for (; line <= header.line && rest.includes('\n'); line++) rest = rest.slice(rest.indexOf('\n') + 1);
    const rows: CsvRow[] = [];
    let end = 0;
    for (let match; (match = plainRow.exec(rest)); end = plainRow.lastIndex) {
      rows.push({ cells: match.slice(1), line: line++ });
    }
    rest = rest.slice(end);

    const whole = rest.slice(0, rest.lastIndexOf('\n') + 1);
    const { data, errors, meta } = parser.parse(whole, 0, true) as Papa.ParseResult<string[]>;
    const spansLines = countLineEnds(whole) !== data.length;
    for (const [index, cells] of data.entries()) {
      if (errors[0]?.row === index) throw unclosedQuote();
      if (cells.some(isFilled)) rows.push({ cells: wantedOf(cells), line });
      line += 1 + (spansLines ? countLineEnds(cells.join('')) : 0);
    }
    rest = rest.slice(meta.cursor);
    if (rest.length > LONGEST_ROW) throw unclosedQuote();
    yield rows;
  }
  if (isFilled(rest)) throw unclosedQuote();
}
