import fc from 'fast-check';
import { group } from '../../src/day-close/traffic/groups.js';
import { order } from '../../src/day-close/traffic/ints.js';

const table = fc
  .record({ width: fc.integer({ min: 1, max: 4 }), largest: fc.constantFrom(1, 5, 3000) })
  .chain(({ width, largest }) =>
    fc.array(fc.array(fc.nat(largest), { minLength: width, maxLength: width }), {
      minLength: 1,
      maxLength: 1500,
      size: 'max',
    }),
  );
const columnsOf = (rows) => rows[0].map((_, column) => Int32Array.from(rows, (row) => row[column]));

test('rows share a group exactly if they are equal, and groups are numbered as they appear', () =>
  fc.assert(
    fc.asyncProperty(table, async (rows) => {
      const texts = rows.map(String);
      const distinct = [...new Set(texts)];
      const { of, firsts } = await group(rows.length, columnsOf(rows));
      expect([...of]).toEqual(texts.map((text) => distinct.indexOf(text)));
      expect([...firsts]).toEqual(distinct.map((text) => texts.indexOf(text)));
    }),
    { numRuns: 20 },
  ));

test('rows are ordered by each column in turn, and equal ones keep their order', () =>
  fc.assert(
    fc.asyncProperty(table, async (rows) => {
      const compare = (one, other) => rows[one].map((value, column) => value - rows[other][column]).find(Boolean) ?? 0;
      expect([...(await order(rows.length, columnsOf(rows)))]).toEqual([...rows.keys()].sort(compare));
    }),
    { numRuns: 20 },
  ));
