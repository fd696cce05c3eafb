import { type Coded, Dictionary, type Value } from './coded.js';
import { type EventColumn, type FacetName, FACETS } from './columns.js';
import { Facet } from './facet.js';
import { type Ints, NO_ROW } from './ints.js';

/** For each event, an index into `values`, which are visitors or the `facetText`s of one facet. */
export interface TextColumn {
  name: FacetName | 'visitor';
  values: Value[];
  codes: number[];
}

/** Events, in order of their sequences. A facet without a column has no values. */
export interface LogBatch {
  millis: number[];
  sequences: number[];
  columns: TextColumn[];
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

  add({ millis, sequences, columns }: LogBatch): void {
    const start = this.length;
    this.reserve(start + millis.length);
    this.numbers.millis.set(millis, start);
    this.numbers.sequence.set(sequences, start);
    for (const column of columns) this.addColumn(column, start);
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

  /** A value that no event uses is not kept. */
  private addColumn({ name, values, codes }: TextColumn, start: number): void {
    const [column, ownCodes] = [this.numbers[name], new Array<number | undefined>(values.length)];
    const codeOf = (value: Value): number =>
      name === 'visitor' ? this.visitors.codeOf(value) : this.facets.get(name)!.combinationOf(value as string);
    for (let row = 0; row < codes.length; row++) {
      const code = codes[row]!;
      column[start + row] = ownCodes[code] ??= codeOf(values[code] as Value);
    }
  }
}
