// Tables as one array of integers for each column. A pass over a million rows takes milliseconds, and makes no objects.
import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

export type Ints = Int32Array;

/** Rows that are alike. Groups are numbered in the order of their first rows. */
export interface Groups {
  /** For each row, its group. */
  of: Ints;
  /** For each group, its first row. */
  firsts: Ints;
}

/** As a row number. Every column has 0 there. */
export const NO_ROW = -1;

// Random, so that no traffic can be made to collide.
const SEED = randomInt(2 ** 31);
const GOLDEN_RATIO = 0x9e3779b1;
const LONGEST_TURN_MS = 5;
let turnBegan = 0;

/** Await it between passes, so that requests are answered during a long count. */
export async function pause(): Promise<void> {
  if (performance.now() - turnBegan < LONGEST_TURN_MS) return;
  await setImmediate();
  turnBegan = performance.now();
}

export function ints(length: number, valueAt: (row: number) => number): Ints {
  const column = new Int32Array(length);
  for (let row = 0; row < length; row++) column[row] = valueAt(row);
  return column;
}

/** A fresh array of a million rows costs more than filling it, so a caller may give one up as `into`. */
export function pick(column: Ints, rows: Ints, into: Ints = new Int32Array(rows.length)): Ints {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    into[index] = row === NO_ROW ? 0 : column[row]!;
  }
  return into;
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

function mixInto(hashes: Ints, column: Ints): void {
  for (let row = 0; row < hashes.length; row++) {
    const hash = hashes[row]!;
    hashes[row] = Math.imul(hash ^ (hash >>> 15) ^ column[row]!, GOLDEN_RATIO);
  }
}

function areAlike(columns: Ints[], row: number, other: number): boolean {
  for (const column of columns) if (column[row] !== column[other]) return false;
  return true;
}

/** A hash table with open addressing. It fills `of` over the hashes, and grows with the groups that it finds. */
class Grouping {
  firsts = new Int32Array(256);
  count = 0;
  /** Pairs of a hash and its group's number, from 1. */
  private slots = new Int32Array(1024);

  constructor(
    private readonly columns: Ints[],
    private readonly of: Ints,
  ) {}

  add(from: number, to: number): void {
    const { columns, of } = this;
    for (let row = from; row < to; row++) {
      const { slots, firsts } = this;
      const hash = of[row]!;
      let slot = homeOf(hash, slots);
      while (slots[slot + 1] && !(slots[slot] === hash && areAlike(columns, row, firsts[slots[slot + 1]! - 1]!))) {
        slot = (slot + 2) & (slots.length - 1);
      }
      if (!slots[slot + 1]) {
        firsts[this.count] = row;
        slots[slot] = hash;
        slots[slot + 1] = ++this.count;
      }
      of[row] = slots[slot + 1]! - 1;
      if (this.count === firsts.length) this.grow();
    }
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * 2));
    for (let from = 0; from < old.length; from += 2) {
      if (!old[from + 1]) continue;
      let slot = homeOf(old[from]!, slots);
      while (slots[slot + 1]) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    const firsts = new Int32Array(this.firsts.length * 2);
    firsts.set(this.firsts);
    this.firsts = firsts;
  }
}

const homeOf = (hash: number, slots: Ints): number => (hash >>> (Math.clz32(slots.length) + 1)) & ~1;
const ROWS_A_TURN = 50_000;

export async function group(length: number, columns: Ints[]): Promise<Groups> {
  const of = new Int32Array(length);
  if (columns.length === 0) return { of, firsts: new Int32Array(Math.min(length, 1)) };
  of.fill(SEED);
  for (const column of columns) {
    mixInto(of, column);
    await pause();
  }
  const grouping = new Grouping(columns, of);
  for (let from = 0; from < length; from += ROWS_A_TURN) {
    grouping.add(from, Math.min(length, from + ROWS_A_TURN));
    await pause();
  }
  return { of, firsts: grouping.firsts.subarray(0, grouping.count) };
}

/** Without a column, it counts rows. */
export function sumBy({ of, firsts }: Groups, column?: Ints): Float64Array {
  const sums = new Float64Array(firsts.length);
  for (let row = 0; row < of.length; row++) sums[of[row]!]! += column ? column[row]! : 1;
  return sums;
}

/** A stable counting sort, so the column's values must be small and not negative. */
function sortOnce(rows: Ints, column: Ints): Ints {
  let largest = 0;
  for (let row = 0; row < column.length; row++) largest = Math.max(largest, column[row]!);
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
