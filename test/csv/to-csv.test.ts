import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { stack } from '../../src/platform/csv/table.js';
import { toCsv } from '../../src/platform/csv/to-csv.js';
import { readCsv } from './read-csv.js';

const fileOf = (...rows: object[]) => toCsv({ columns: Object.keys(rows[0]), rows, notes: [] });
const awkwardText = fc.string({ unit: fc.constantFrom(...'=+-@＝,;"\'\t\r\n a1.ü'), maxLength: 12 });

test('a file starts with a byte order mark, and its lines end as RFC 4180 says', () => {
  expect(fileOf({ page: '/größe,日本', visitors: 2, rate: null, reopened: false })).toBe(
    '\uFEFFpage,visitors,rate,reopened\r\n"/größe,日本",2,,false\r\n',
  );
});

test('formulas stay text, and negative numbers stay numbers', () => {
  const cells = ['=1+1', '+1', '-1+1', '@SUM(A1)', ' =1', 'a;=1', -3, '-19.90', 'a-b=c'];
  const read = readCsv(fileOf(...cells.map((cell) => ({ cell })))).map(({ cell }) => cell);
  expect(read).toEqual(["'=1+1", "'+1", "'-1+1", "'@SUM(A1)", "' =1", "a;'=1", '-3', '-19.90', 'a-b=c']);
});

test('no cell begins a formula, whichever separator a spreadsheet splits on', () => {
  fc.assert(
    fc.property(awkwardText, awkwardText, (first, second) => {
      const file = fileOf({ visitors: 1, first, second });
      const cells = [...parse(file, { bom: true }).flat(), ...file.split(/[;\t\r\n]/)];
      const formulas = cells.filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell) && Number.isNaN(Number(cell)));
      expect(formulas).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});

test('text comes back as it was, apart from those apostrophes', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const [row] = readCsv(fileOf({ text, visitors: 1 }));
      expect(row.text.replaceAll("'", '')).toBe(text.replaceAll("'", ''));
      if (!/[=+\-@＝]/.test(text)) expect(row.text).toBe(text);
    }),
  );
});

test('each currency has a column, with every digit', () => {
  const file = fileOf({ revenue: { USD: '-5', EUR: '999999999999.999999' } }, { revenue: {} });
  expect(readCsv(file)).toEqual([
    { 'revenue EUR': '999999999999.999999', 'revenue USD': '-5' },
    { 'revenue EUR': '', 'revenue USD': '' },
  ]);
});

test("stacked tables keep their own notes, also one that has no rows, and all carry the report's", () => {
  const table = stack(
    'part',
    [
      ['cut', { columns: ['a'], rows: [{ a: 1, b: 'left out' }], notes: ['Cut.'] }],
      ['whole', { columns: ['b'], rows: [{ b: 2 }], notes: [] }],
      ['failed', { columns: [], rows: [], notes: ['Failed.'] }],
    ],
    ['Not exact.'],
  );
  expect(parse(toCsv(table), { bom: true })).toEqual([
    ['part', 'a', 'b', 'notes'],
    ['cut', '1', '', 'Cut. Not exact.'],
    ['whole', '', '2', 'Not exact.'],
    ['failed', '', '', 'Failed. Not exact.'],
  ]);
});
