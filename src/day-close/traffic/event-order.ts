import type { EventLog } from './event-log.js';
import { type Ints } from './ints.js';
import { pause } from './pause.js';

/** As they stand in `OrderedEvents.type`. Click problems have no number, and are left out. */
export const EVENT_TYPES = { pageview: 1, click: 2, custom: 3 } as const;
export type EventType = keyof typeof EVENT_TYPES;

/** Columns with a row for each event: each visitor's together and in order of time, after those without a visitor. */
export interface OrderedEvents {
  logRow: Ints;
  visitor: Ints;
  /** From `epochOf` the day. */
  millis: Ints;
  type: Uint8Array;
}

/** Where each visitor's events begin, and one more entry for their end. */
function startsOfVisitors(log: EventLog, typeOfAction: Uint8Array): Ints {
  const { visitor, action } = log.numbers;
  const starts = new Int32Array(log.visitorCount + 2);
  for (let row = 0; row < log.length; row++) if (typeOfAction[action[row]!]) starts[visitor[row]! + 1]!++;
  for (let next = 1; next < starts.length; next++) starts[next]! += starts[next - 1]!;
  return starts;
}

function byVisitor(log: EventLog, typeOfAction: Uint8Array, starts: Ints): Ints {
  const { visitor, action } = log.numbers;
  const [places, rows] = [starts.slice(), new Int32Array(starts.at(-1)!)];
  for (let row = 0; row < log.length; row++) if (typeOfAction[action[row]!]) rows[places[visitor[row]!]!++] = row;
  return rows;
}

/** Every report on a day with new events waits for this, hence few passes and few arrays. */
export async function orderEvents(log: EventLog): Promise<OrderedEvents> {
  const { millis, sequence, action } = log.numbers;
  const { codes, values } = log.types();
  const typeOfAction = Uint8Array.from(codes, (code) => EVENT_TYPES[values[code] as EventType] ?? 0);
  const starts = startsOfVisitors(log, typeOfAction);
  await pause();
  const logRow = byVisitor(log, typeOfAction, starts);
  const { length } = logRow;
  const events = {
    logRow,
    visitor: new Int32Array(length),
    millis: new Int32Array(length),
    type: new Uint8Array(length),
  };
  const compare = (one: number, other: number): number =>
    millis[one]! - millis[other]! || (sequence[one]! - sequence[other]!) | 0;

  const fillIn = (visitor: number): void => {
    const start = starts[visitor]!;
    const end = starts[visitor + 1]!;
    let next = start + 1;
    while (next < end && compare(logRow[next - 1]!, logRow[next]!) <= 0) next++;
    if (next < end) logRow.subarray(start, end).sort(compare);
    for (let event = start; event < end; event++) {
      events.visitor[event] = visitor;
      events.millis[event] = millis[logRow[event]!]!;
      events.type[event] = typeOfAction[action[logRow[event]!]!]!;
    }
  };
  for (let visitor = 0; visitor < starts.length - 1; visitor++) {
    if (visitor % 2000 === 0) await pause();
    fillIn(visitor);
  }
  return events;
}
