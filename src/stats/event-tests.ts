import { type Coded, pickCoded, rowsWith } from '../day-close/traffic/coded.js';
import type { EventColumn } from '../day-close/traffic/columns.js';
import { type Ints, pick } from '../day-close/traffic/ints.js';
import { pause } from '../day-close/traffic/pause.js';
import type { EventType } from '../day-close/traffic/event-order.js';
import type { Traffic } from '../day-close/traffic/traffic.js';
import { type Condition, meaningOf, type Op, satisfies } from '../rules/conditions.js';

/** A condition in the terms of stored events. */
export interface ColumnTest {
  column: EventColumn;
  op: Op;
  value: string;
}

/** The events of a type that pass all tests. */
export interface EventTest {
  type: EventType;
  tests: ColumnTest[];
}

export function clickTest(conditions: readonly Condition[]): EventTest {
  const tests = conditions.map(meaningOf).map(({ field, op, value }): ColumnTest => {
    return { column: field === 'text' ? 'folded_text' : field === 'elementId' ? 'element_id' : field, op, value };
  });
  return { type: 'click', tests };
}

/** Runs many tests on one day's traffic, and picks each column for them just once. */
export class EventFinder {
  private readonly byType = new Map<EventType, { events: Ints; columns: Partial<Record<EventColumn, Coded>> }>();

  constructor(private readonly traffic: Traffic) {}

  async find({ type, tests }: EventTest): Promise<Ints> {
    const ofType = this.byType.get(type) ?? { events: this.traffic.events(type), columns: {} };
    this.byType.set(type, ofType);
    const { events, columns } = ofType;
    let passed: Ints | undefined;
    for (const { column, op, value } of tests) {
      await pause();
      const all = (columns[column] ??= this.traffic.column(column, events));
      await pause();
      const rows = rowsWith(passed ? pickCoded(all, passed) : all, (actual) => satisfies(actual, op, value));
      passed = passed ? pick(passed, rows) : rows;
      if (passed.length === 0) break;
    }
    return passed ? pick(events, passed) : events;
  }
}
