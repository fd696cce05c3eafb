// Tables as one array of integers for each column. A pass over a million rows takes milliseconds, and makes no objects.
import { pause } from './pause.js';

export type Ints = Int32Array;

/** As a row number. Every column has 0 there. */
export const NO_ROW = -1;

export function ints(length: number, valueAt: (row: number) => number): Ints {
  const column = new Int32Array(length);
  for (let row = 0; row < length; row++) column[row] = valueAt(row);
  return column;
}

export function pick(column: Ints, rows: Ints): Ints {
  const picked = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    if (row !== NO_ROW) picked[index] = column[row]!;
  }
  return picked;
}

export function rowsWhere(length: number, holds: (row: number) => unknown): Ints {
  const rows = new Int32Array(length);
  let found = 0;
  for (let row = 0; row < length; row++) if (holds(row)) rows[found++] = row;
  return rows.subarray(0, found);
}

export function concat(columns: Ints[]): Ints {
  const joined = new Int32Array(columns.reduce((length, column) => length + column.length, 0));
  let offset = 0;
  for (const column of columns) {
    joined.set(column, offset);
    offset += column.length;
  }
  return joined;
}

export function largestIn(column: Ints): number {
  let largest = 0;
  for (let row = 0; row < column.length; row++) if (column[row]! > largest) largest = column[row]!;
  return largest;
}

/** A stable counting sort, so the column's values must be small and not negative. */
function sortOnce(rows: Ints, column: Ints): Ints {
  const largest = largestIn(column);
  const places = new Int32Array(largest + 2);
  for (let row = 0; row < column.length; row++) places[column[row]! + 1]!++;
  for (let value = 1; value <= largest; value++) places[value]! += places[value - 1]!;
  const sorted = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) sorted[places[column[rows[index]!]!]!++] = rows[index]!;
  return sorted;
}

/** The row numbers, ordered by the first column, then by the second, and so on. */
export async function order(length: number, columns: Ints[]): Promise<Ints> {
  let rows = ints(length, (row) => row);
  for (const column of columns.toReversed()) {
    rows = sortOnce(rows, column);
    await pause();
  }
  return rows;
}

/** The rows in which a run of equal values begins. */
export const runStarts = (column: Ints): Ints =>
  rowsWhere(column.length, (row) => row === 0 || column[row] !== column[row - 1]);
