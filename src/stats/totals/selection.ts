// From events to cells of totals. The close stores the cells, and reports add those of open days to the stored ones.
import { type Coded, pickCoded, rowsWith, valueAt } from '../../day-close/traffic/coded.js';
import type { VisitAttribute } from '../../day-close/traffic/columns.js';
import { group, type Groups, sumBy } from '../../day-close/traffic/groups.js';
import { type Ints, pick } from '../../day-close/traffic/ints.js';
import { pause } from '../../day-close/traffic/pause.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import { fromMillionths, toMillionths } from './amounts.js';
import type { Selector } from './breakdowns.js';
import { COUNTED_TYPES, countsVisits, type Measure } from './measures.js';
import type { Scoped } from './subjects.js';

/** Columns with a row for each cell. */
export interface Cells {
  length: number;
  keys: Record<string, Coded>;
  /** Counts, or amounts of money. */
  sums: Record<string, Float64Array | string[]>;
}

type Keys = Cells['keys'];

const codesOf = (keys: Keys): Ints[] => Object.values(keys).map(({ codes }) => codes);
const pickKeys = (keys: Keys, rows: Ints): Keys =>
  Object.fromEntries(Object.entries(keys).map(([name, column]) => [name, pickCoded(column, rows)]));

/** Each visitor's rows are consecutive, so remembering the last one of each cell is enough to count them once. */
function countVisitors({ of, firsts }: Groups, visitor: Ints): Float64Array {
  const [counts, last] = [new Float64Array(firsts.length), new Int32Array(firsts.length)];
  for (let row = 0; row < of.length; row++) {
    const cell = of[row]!;
    if (last[cell] === visitor[row]) continue;
    last[cell] = visitor[row]!;
    counts[cell]!++;
  }
  return counts;
}

/** Likewise a visit's events are consecutive. It writes over the groups. */
function splitByVisit({ of, firsts: { length } }: Groups, events: Ints, visitOf: Ints): Groups {
  const [lastVisit, lastRow, firsts] = [
    new Int32Array(length).fill(-1),
    new Int32Array(length),
    new Int32Array(of.length),
  ];
  let rows = 0;
  for (let index = 0; index < of.length; index++) {
    const key = of[index]!;
    const visit = visitOf[events[index]!]!;
    if (lastVisit[key] !== visit) {
      lastVisit[key] = visit;
      firsts[(lastRow[key] = rows++)] = index;
    }
    of[index] = lastRow[key]!;
  }
  return { of, firsts: firsts.subarray(0, rows) };
}

/** Some events, as a row for each visit and each combination of keys that it has. It serves many breakdowns. */
export class Selection {
  private readonly visit: Ints;
  private readonly keys: Keys;
  private readonly measures: Partial<Record<Measure, Ints>> = {};
  private paid?: { rows: Ints; currency: Coded; amounts: bigint[] };

  private constructor(
    private readonly traffic: Traffic,
    private readonly scoped: Scoped,
    private readonly rows: Groups,
    eventKeys: Keys,
  ) {
    this.visit = pick(traffic.visits.of, pick(scoped.events, rows.firsts));
    this.keys = pickKeys(eventKeys, rows.firsts);
  }

  static async bySelectors(traffic: Traffic, scoped: Scoped, selectors: readonly Selector[]): Promise<Selection> {
    const keys: Keys = {};
    for (const name of selectors) {
      await pause();
      keys[name] = name === 'prop_value' ? scoped.propValue! : traffic.column(name, scoped.events);
    }
    return Selection.of(traffic, scoped, keys);
  }

  /** `keys` have a row for each of the events. */
  static async of(traffic: Traffic, scoped: Scoped, keys: Keys): Promise<Selection> {
    await pause();
    const rows = splitByVisit(await group(scoped.events.length, codesOf(keys)), scoped.events, traffic.visits.of);
    await pause();
    return new Selection(traffic, scoped, rows, keys);
  }

  async counts(attributes: readonly VisitAttribute[], measures: readonly Measure[]): Promise<Cells> {
    const keys = { ...this.keys, ...(await this.attributes(attributes, this.visit)) };
    const cells = await group(this.visit.length, codesOf(keys));
    const sums: Cells['sums'] = {};
    for (const measure of measures) {
      const column = this.measure(measure);
      await pause();
      sums[measure] = (measure === 'visitors' ? countVisitors : sumBy)(cells, column);
      await pause();
    }
    return { length: cells.firsts.length, keys: pickKeys(keys, cells.firsts), sums };
  }

  get hasRevenue(): boolean {
    return (this.paid ??= this.findPaid()).rows.length > 0;
  }

  /** Revenue has cells of its own, one for each currency. */
  async revenue(attributes: readonly VisitAttribute[]): Promise<Cells> {
    const { rows, currency, amounts } = (this.paid ??= this.findPaid());
    const keys = {
      ...pickKeys(this.keys, rows),
      ...(await this.attributes(attributes, pick(this.visit, rows))),
      currency,
    };
    const cells = await group(rows.length, codesOf(keys));
    const sums = Array.from(cells.firsts, () => 0n);
    cells.of.forEach((cell, row) => (sums[cell]! += amounts[row]!));
    return { length: sums.length, keys: pickKeys(keys, cells.firsts), sums: { revenue: sums.map(fromMillionths) } };
  }

  private findPaid(): NonNullable<Selection['paid']> {
    const { events } = this.scoped;
    const revenue = this.traffic.column('revenue', events);
    const paid = rowsWith(revenue, (amount) => amount !== null);
    return {
      rows: pick(this.rows.of, paid),
      currency: this.traffic.column('currency', pick(events, paid)),
      amounts: Array.from(paid, (row) => toMillionths(valueAt(revenue, row) as string)),
    };
  }

  private async attributes(names: readonly VisitAttribute[], visits: Ints): Promise<Keys> {
    const keys: Keys = {};
    for (const name of names) {
      await pause();
      keys[name] = this.traffic.attribute(name, visits);
    }
    await pause();
    return keys;
  }

  /** For each row. That of `visitors` holds the visitor's number. */
  private measure(name: Measure): Ints {
    const { visits } = this.traffic;
    const compute = (): Ints => {
      if (name === 'visitors') return pick(visits.visitor, this.visit);
      if (countsVisits(name, this.scoped)) return pick(visits.measures[name as 'visits'], this.visit);
      return this.traffic.count(COUNTED_TYPES[name as 'clicks'], this.scoped.events, this.rows);
    };
    return (this.measures[name] ??= compute());
  }
}
