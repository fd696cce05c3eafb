// How a day's steps become journeys, for reports on open days and for the close alike.
import { promisify } from 'node:util';
import { deflate, inflate } from 'node:zlib';
import { group, sumBy } from '../day-close/traffic/groups.js';
import { concat, type Ints, pick, rowsWhere } from '../day-close/traffic/ints.js';
import { pause } from '../day-close/traffic/pause.js';
import type { Traffic } from '../day-close/traffic/traffic.js';

export const MOST_STEPS = 5;

/** Onwards from a point, or back from it. */
export type Direction = 1 | -1;

/** Runs of consecutive steps, as a column for each place in the run. Past a visit's end the steps are 0. */
export interface Windows {
  steps: Ints[];
  visits: Ints;
}

export const pickWindows = ({ steps, visits }: Windows, rows: Ints): Windows => ({
  steps: steps.map((column) => pick(column, rows)),
  visits: pick(visits, rows),
});

/** Equal windows as one. All must have the same length. */
export async function addUp(all: Windows[]): Promise<Windows> {
  const join = (columns: Ints[]): Ints => (columns.length === 1 ? columns[0]! : concat(columns));
  const steps = all[0]!.steps.map((_, place) => join(all.map((windows) => windows.steps[place]!)));
  const visits = join(all.map((windows) => windows.visits));
  const alike = await group(visits.length, steps);
  return { steps: steps.map((column) => pick(column, alike.firsts)), visits: new Int32Array(sumBy(alike, visits)) };
}

/** A day's visits as sequences of steps. */
export class Walks {
  constructor(
    private readonly traffic: Traffic,
    readonly stepOf: Ints,
  ) {}

  beginnings(): Ints {
    return this.traffic.visits.firstEvent.filter((event) => event >= 0);
  }

  /** Each visit's first among the events. */
  firstAmong(events: Ints): Ints {
    const visit = pick(this.traffic.visits.of, events);
    const isFirst = (row: number): unknown => this.stepOf[events[row]!] && (row === 0 || visit[row] !== visit[row - 1]);
    return pick(events, rowsWhere(events.length, isFirst));
  }

  /** The events at which a visit took a step for the first time. */
  firstTimes(stepCount: number): Ints {
    const { stepOf, traffic } = this;
    const lastVisit = new Int32Array(stepCount).fill(-1);
    return rowsWhere(traffic.length, (event) => {
      const step = stepOf[event]!;
      const isNew = step && lastVisit[step] !== traffic.visits.of[event];
      lastVisit[step] = traffic.visits.of[event]!;
      return isNew;
    });
  }

  async windowsAt(events: Ints, direction: Direction, length = MOST_STEPS): Promise<Windows> {
    const steps: Ints[] = [];
    for (let place = 0; place < length; place++) {
      steps.push(this.stepsAway(events, place * direction));
      await pause();
    }
    return addUp([{ steps, visits: new Int32Array(events.length).fill(1) }]);
  }

  private stepsAway(events: Ints, distance: number): Ints {
    const visitOf = this.traffic.visits.of;
    const steps = new Int32Array(events.length);
    for (let row = 0; row < events.length; row++) {
      const event = events[row]!;
      const other = event + distance;
      if (other >= 0 && other < visitOf.length && visitOf[other] === visitOf[event]) steps[row] = this.stepOf[other]!;
    }
    return steps;
  }
}

/** Columns of one length as they are stored: little-endian 32-bit integers, one column after the other, deflated. */
export const packColumns = (columns: Ints[]): Promise<Buffer> =>
  promisify(deflate)(concat(columns), { level: 1, chunkSize: 2 ** 18 });

export async function unpackColumns(packed: Buffer, count: number): Promise<Ints[]> {
  const bytes = await promisify(inflate)(packed, { chunkSize: Math.max(1024, packed.length * 6) });
  const all = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / Int32Array.BYTES_PER_ELEMENT);
  const length = all.length / count;
  return Array.from({ length: count }, (_, column) => all.subarray(column * length, (column + 1) * length));
}
