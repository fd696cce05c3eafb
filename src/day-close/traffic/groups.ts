import { randomInt } from 'node:crypto';
import { type Ints, largestIn } from './ints.js';
import { pause } from './pause.js';

/** Rows that are alike. Groups are numbered in the order of their first rows. */
export interface Groups {
  /** For each row, its group. */
  of: Ints;
  /** For each group, its first row. */
  firsts: Ints;
}

// Random, so that no traffic can be made to collide.
const SEED = randomInt(2 ** 31);
const GOLDEN_RATIO = 0x9e3779b1;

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

function appendDigits(numbers: Ints, column: Ints, base: number): void {
  for (let row = 0; row < numbers.length; row++) numbers[row] = numbers[row]! * base + column[row]!;
}

function numberAsTheyAppear(of: Ints, combinations: number): Groups {
  const [numbers, firsts] = [new Int32Array(combinations), new Int32Array(combinations)];
  let count = 0;
  for (let row = 0; row < of.length; row++) {
    const combination = of[row]!;
    if (numbers[combination] === 0) {
      firsts[count] = row;
      numbers[combination] = ++count;
    }
    of[row] = numbers[combination]! - 1;
  }
  return { of, firsts: firsts.subarray(0, count) };
}

/** The columns' values must not be negative. */
export async function group(length: number, columns: Ints[]): Promise<Groups> {
  const of = new Int32Array(length);
  const sizes = columns.map((column) => largestIn(column) + 1);
  const varying = columns.filter((_, index) => sizes[index]! > 1);
  if (varying.length === 0) return { of, firsts: new Int32Array(Math.min(length, 1)) };

  // With few possible combinations, each has a slot of its own, and nothing needs hashing or comparing.
  const combinations = sizes.reduce((product, size) => product * size);
  if (combinations <= length) {
    columns.forEach((column, index) => sizes[index]! > 1 && appendDigits(of, column, sizes[index]!));
    await pause();
    return numberAsTheyAppear(of, combinations);
  }

  of.fill(SEED);
  for (const column of varying) {
    mixInto(of, column);
    await pause();
  }
  const grouping = new Grouping(varying, of);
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
