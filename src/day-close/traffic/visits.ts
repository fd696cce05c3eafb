// The one definition of a visit, for the close and for reports on open days alike.
import type { EventLog } from './event-log.js';
import { type Ints, ints, NO_ROW, order, pause, pick, rowsWhere, runStarts } from './ints.js';

const VISIT_GAP_MS = 30 * 60_000;

/** The rows of the log, each visitor's together and in order of time. Those without a visitor come first. */
export async function inOrder(log: EventLog, rows: Ints): Promise<Ints> {
  const { visitor, millis, sequence } = log.numbers;
  const sorted = pick(rows, await order(rows.length, [pick(visitor, rows)]));
  const compare = (one: number, other: number): number =>
    millis[one]! - millis[other]! || (sequence[one]! - sequence[other]!) | 0;
  const starts = runStarts(pick(visitor, sorted));
  await pause();
  starts.forEach((start, index) => {
    const end = starts[index + 1] ?? sorted.length;
    let next = start + 1;
    while (next < end && compare(sorted[next - 1]!, sorted[next]!) <= 0) next++;
    if (next < end) sorted.subarray(start, end).sort(compare);
  });
  return sorted;
}

/** For each event. The last three are 0 or 1. */
export type EventFacts = Record<'visitor' | 'millis' | 'pageviews' | 'clicks' | 'events', Ints>;

/**
 * Columns with a row for each visit. A visit's events are consecutive. The events that name no visitor share one row,
 * which has 0 for `visitor` and for every measure, and no first or last event.
 */
export class Visits {
  readonly length: number;
  /** For each event, its visit. */
  readonly of: Ints;
  readonly visitor: Ints;
  readonly firstEvent: Ints;
  readonly firstPageview: Ints;
  readonly lastPageview: Ints;
  readonly measures: Record<'visits' | 'bounces' | 'millis' | 'pageviews', Ints>;

  constructor({ visitor, millis, pageviews, clicks, events }: EventFacts) {
    const starts = rowsWhere(
      visitor.length,
      (event) =>
        event === 0 ||
        visitor[event] !== visitor[event - 1] ||
        (visitor[event] && millis[event]! - millis[event - 1]! > VISIT_GAP_MS),
    );
    const column = (fill = 0): Ints => new Int32Array(starts.length).fill(fill);
    this.length = starts.length;
    this.of = new Int32Array(visitor.length);
    this.visitor = pick(visitor, starts);
    this.firstEvent = ints(starts.length, (visit) => (this.visitor[visit] ? starts[visit]! : NO_ROW));
    this.firstPageview = column(NO_ROW);
    this.lastPageview = column(NO_ROW);
    const measures = (this.measures = { visits: column(), bounces: column(), millis: column(), pageviews: column() });

    for (let visit = 0; visit < starts.length; visit++) {
      const start = starts[visit]!;
      if (!visitor[start]) continue;
      const end = starts[visit + 1] ?? visitor.length;
      let actions = 0;
      for (let event = start; event < end; event++) {
        this.of[event] = visit;
        actions += clicks[event]! + events[event]!;
        if (!pageviews[event]) continue;
        if (measures.pageviews[visit]!++ === 0) this.firstPageview[visit] = event;
        this.lastPageview[visit] = event;
      }
      measures.visits[visit] = 1;
      measures.bounces[visit] = Number(measures.pageviews[visit] === 1 && actions === 0);
      measures.millis[visit] = millis[end - 1]! - millis[start]!;
    }
  }
}
