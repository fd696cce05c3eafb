// The one definition of a visit, for the close and for reports on open days alike.
import { EVENT_TYPES, type OrderedEvents } from './event-order.js';
import { type Ints, ints, NO_ROW, pick } from './ints.js';

const VISIT_GAP_MS = 30 * 60_000;

/** Writes each event's visit into `of`, and returns the first event of each. */
function findVisits({ visitor, millis }: OrderedEvents, of: Ints): Ints {
  const starts = new Int32Array(of.length);
  let visit = -1;
  for (let event = 0; event < of.length; event++) {
    const goesOn =
      event > 0 &&
      visitor[event] === visitor[event - 1] &&
      (visitor[event] === 0 || millis[event]! - millis[event - 1]! <= VISIT_GAP_MS);
    if (!goesOn) starts[++visit] = event;
    of[event] = visit;
  }
  return starts.subarray(0, visit + 1);
}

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

  constructor(events: OrderedEvents) {
    const { visitor, millis, type } = events;
    this.of = new Int32Array(visitor.length);
    const starts = findVisits(events, this.of);
    const column = (fill = 0): Ints => new Int32Array(starts.length).fill(fill);
    this.length = starts.length;
    this.visitor = pick(visitor, starts);
    this.firstEvent = ints(starts.length, (visit) => (this.visitor[visit] ? starts[visit]! : NO_ROW));
    this.firstPageview = column(NO_ROW);
    this.lastPageview = column(NO_ROW);
    const measures = (this.measures = { visits: column(), bounces: column(), millis: column(), pageviews: column() });

    for (let visit = 0; visit < starts.length; visit++) {
      const start = starts[visit]!;
      if (!visitor[start]) continue;
      const end = starts[visit + 1] ?? visitor.length;
      for (let event = start; event < end; event++) {
        if (type[event] !== EVENT_TYPES.pageview) continue;
        if (measures.pageviews[visit]!++ === 0) this.firstPageview[visit] = event;
        this.lastPageview[visit] = event;
      }
      measures.visits[visit] = 1;
      measures.bounces[visit] = Number(measures.pageviews[visit] === 1 && end - start === 1);
      measures.millis[visit] = millis[end - 1]! - millis[start]!;
    }
  }
}
