import { type Coded, Dictionary, type Value } from './coded.js';
import { type EventColumn, type FacetName, FACETS } from './columns.js';
import { Facet } from './facet.js';
import { type Ints, NO_ROW } from './ints.js';

/** Events, in order of their sequences. */
export interface LogBatch {
  millis: number[];
  sequences: number[];
  /** Rows that share a visitor, or a combination of values in some facets. */
  groups: { texts: Partial<Record<FacetName | 'visitor', Value>>; rows: number[] }[];
}

const FACET_NAMES = Object.keys(FACETS) as FacetName[];
const NUMBERS = ['visitor', 'millis', 'sequence', ...FACET_NAMES] as const;
type Numbers = Record<(typeof NUMBERS)[number], Ints>;

/** A copy in memory of rows of `open_event`, in the order in which they were added. Rows never change or go. */
export class EventLog {
  length = 0;
  highestSequence = -1;
  /** Visitors are numbered from 1. Of `sequence` it has the low 32 bits, whose differences still order events. */
  numbers = Object.fromEntries(NUMBERS.map((name) => [name, new Int32Array()])) as Numbers;
  private readonly visitors = new Dictionary();
  private readonly facets = new Map(FACET_NAMES.map((name) => [name, new Facet(FACETS[name])]));

  get visitorCount(): number {
    return this.visitors.values.length - 1;
  }

  get textBytes(): number {
    return [...this.facets.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  get capped(): boolean {
    return [...this.facets.values()].some(({ capped }) => capped);
  }

  reserve(length: number): void {
    if (length <= this.numbers.visitor.length) return;
    const room = Math.ceil(Math.max(length, this.length * 1.25));
    for (const name of NUMBERS) {
      const larger = new Int32Array(room);
      larger.set(this.numbers[name]);
      this.numbers[name] = larger;
    }
  }

  add({ millis, sequences, groups }: LogBatch): void {
    const start = this.length;
    this.reserve(start + millis.length);
    this.numbers.millis.set(millis, start);
    this.numbers.sequence.set(sequences, start);
    for (const { texts, rows } of groups) {
      for (const name of Object.keys(texts) as (keyof typeof texts)[]) {
        const text = texts[name]!;
        const code = name === 'visitor' ? this.visitors.codeOf(text) : this.facets.get(name)!.combinationOf(text);
        const column = this.numbers[name];
        for (const row of rows) column[start + row] = code;
      }
    }
    this.highestSequence = Math.max(this.highestSequence, sequences.at(-1) ?? -1);
    this.length += millis.length;
  }

  sequencesAbove(floor: number): number[] {
    if (floor >= this.highestSequence) return [];
    const distances = this.numbers.sequence.subarray(0, this.length).map((low) => low - floor);
    return Array.from(
      distances.filter((distance) => distance > 0),
      (distance) => floor + distance,
    );
  }

  /** With a row for each combination of the `action` facet. */
  types(): Coded {
    return this.facets.get('action')!.column('type');
  }

  /** With a row for each of `picked`, which are indexes into `rows`. */
  column(column: EventColumn, rows: Ints, picked: Ints): Coded {
    const [name, facet] = [...this.facets].find(([, facet]) => facet.columns.includes(column))!;
    const { codes: byCombination, values } = facet.column(column);
    const [combinations, codes] = [this.numbers[name], new Int32Array(picked.length)];
    // Many columns are empty all day.
    for (let index = 0; values.length > 1 && index < picked.length; index++) {
      if (picked[index] !== NO_ROW) codes[index] = byCombination[combinations[rows[picked[index]!]!]!]!;
    }
    return { codes, values };
  }
}
