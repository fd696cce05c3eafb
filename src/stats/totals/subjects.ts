import type { Day } from '../../day-close/calendar.js';
import { type Coded, coded, pickCoded, type Value } from '../../day-close/traffic/coded.js';
import { group } from '../../day-close/traffic/groups.js';
import { type Ints, pick } from '../../day-close/traffic/ints.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import type { Condition } from '../../rules/conditions.js';
import { clickTest, EventFinder } from '../event-tests.js';
import type { Scope } from './breakdowns.js';

/** The property that no event has. It stands in for every key that a day did not see. */
export const ABSENT_KEY = '';

export interface RuleOnDays {
  key: string;
  conditions: Condition[];
  days: Day[];
}

export interface Subjects {
  rules?: RuleOnDays[];
  /** Without them, each event counts for the keys that it has. */
  propKeys?: string[];
}

/** The events that a scope counts for one subject: a rule's key, a property's, or else the empty text. */
export interface Scoped {
  scope: Scope;
  subject: string;
  events: Ints;
  /** For each of the events. */
  propValue?: Coded;
}

const parseProps = (json: Value): Map<string, Value> =>
  new Map(Object.entries(JSON.parse(json ?? '{}') as Record<string, Value>));

async function* byProp(traffic: Traffic, propKeys: string[] | undefined): AsyncGenerator<Scoped, void, void> {
  const events = traffic.events('custom');
  const { codes, values } = traffic.column('props', events);
  const alike = await group(events.length, [codes]);
  const props = Array.from(alike.firsts, (row) => parseProps(values[codes[row]!] as Value));

  if (propKeys) {
    for (const subject of propKeys) {
      const distinct = coded(props.length, (index) => props[index]!.get(subject) ?? null);
      yield { scope: 'prop', subject, events, propValue: pickCoded(distinct, alike.of) };
    }
    return;
  }
  const rowsByKey = new Map<string, number[]>();
  alike.of.forEach((index, row) => {
    for (const key of props[index]!.keys()) (rowsByKey.get(key) ?? rowsByKey.set(key, []).get(key)!).push(row);
  });
  for (const [subject, rows] of rowsByKey) {
    const propValue = coded(rows.length, (index) => props[alike.of[rows[index]!]!]!.get(subject) ?? null);
    yield { scope: 'prop', subject, events: pick(events, Int32Array.from(rows)), propValue };
  }
}

export async function* scopedEvents(
  traffic: Traffic,
  scope: Scope,
  subjects: Subjects,
): AsyncGenerator<Scoped, void, void> {
  if (scope === 'prop') return yield* byProp(traffic, subjects.propKeys);
  if (scope !== 'rule') return yield { scope, subject: '', events: traffic.events(scope) };

  const finder = new EventFinder(traffic);
  for (const { key, conditions, days } of subjects.rules ?? []) {
    if (days.includes(traffic.of.day)) yield { scope, subject: key, events: await finder.find(clickTest(conditions)) };
  }
}
