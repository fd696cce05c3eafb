import { type Coded, Dictionary, type Value } from './coded.js';
import { type EventColumn, type FacetName, FACETS, SEQUENCE_BITS } from './columns.js';
import { Facet } from './facet.js';
import { type Ints, pick } from './ints.js';

/** The order in which events reached the database. An index of `open_event` has the same expression. */
export const SEQUENCE_SQL = `(position & ${2 ** SEQUENCE_BITS - 1})`;

export type LogRow = Record<FacetName | 'visitor', Value> & { millis: number; sequence: string };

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
  private readonly facets = FACET_NAMES.map((name) => ({ name, facet: new Facet(FACETS[name]) }));

  /** Selects a `LogRow`. */
  get sql(): string {
    const facets = this.facets.map(({ name, facet }) => `${facet.sql} AS ${name}`);
    return `visitor, (position >> ${SEQUENCE_BITS})::int AS millis, ${SEQUENCE_SQL} AS sequence, ${facets.join(', ')}`;
  }

  get visitorCount(): number {
    return this.visitors.values.length - 1;
  }

  get capped(): boolean {
    return this.facets.some(({ facet }) => facet.capped);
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

  add(rows: LogRow[]): void {
    this.reserve(this.length + rows.length);
    const { numbers, length } = this;
    rows.forEach(({ visitor, millis, sequence }, index) => {
      numbers.visitor[length + index] = this.visitors.codeOf(visitor);
      numbers.millis[length + index] = millis;
      numbers.sequence[length + index] = Number(sequence);
      this.highestSequence = Math.max(this.highestSequence, Number(sequence));
    });
    for (const { name, facet } of this.facets) {
      const column = numbers[name];
      rows.forEach((row, index) => (column[length + index] = facet.combinationOf(row[name])));
    }
    this.length += rows.length;
  }

  /** Tests whether it has a row, among those whose sequence is above `floor`. */
  hasAbove(floor: number): (row: LogRow) => boolean {
    const above = new Set(this.numbers.sequence.subarray(0, this.length).filter((low) => ((low - floor) | 0) > 0));
    return ({ sequence }) => above.has(Number(sequence) | 0);
  }

  /** With a row for each combination of the `action` facet. */
  types(): Coded {
    return this.facets.find(({ name }) => name === 'action')!.facet.column('type');
  }

  /** It writes over `rows`. */
  column(column: EventColumn, rows: Ints): Coded {
    const { name, facet } = this.facets.find(({ facet }) => facet.columns.includes(column))!;
    const { codes, values } = facet.column(column);
    return { codes: pick(codes, pick(this.numbers[name], rows, rows), rows), values };
  }
}
