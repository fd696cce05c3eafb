// How a day's events become funnel counts, for reports on open days and for the close alike.
import { compareValues, type Value, valueAt } from '../../day-close/traffic/coded.js';
import type { VisitAttribute } from '../../day-close/traffic/columns.js';
import { group, sumBy } from '../../day-close/traffic/groups.js';
import { type Ints } from '../../day-close/traffic/ints.js';
import { pause } from '../../day-close/traffic/pause.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import { clickTest, type ColumnTest, EventFinder, type EventTest } from '../../stats/event-tests.js';
import type { Definition, ResolvedStep } from '../history/definition.js';

/** What a report can be split by, besides the day. */
export const VISIT_SPLITS = {
  source: 'source',
  utmCampaign: 'utm_campaign',
  entryPath: 'entry_path',
  device: 'device',
  browser: 'browser',
  country: 'country',
} as const satisfies Record<string, VisitAttribute>;

export type VisitSplit = keyof typeof VISIT_SPLITS;

/** The `split` of the counts that are not split. */
export const WHOLE = 'whole';
/** The `split` whose `total` is the number of events that would have filled `step`, had they named a visitor. */
export const WITHOUT_VISITOR = 'withoutVisitor';

/** So many visitors got as far as `step`, from 1, and no further. */
export interface Tally {
  value: Value;
  step: number;
  total: number;
}

export interface SplitTallies {
  key: string;
  split: string;
  tallies: Tally[];
}

function testOf(step: ResolvedStep): EventTest {
  if (step.type === 'click') return clickTest(step.conditions);
  if (step.type === 'event') return { type: 'custom', tests: [{ column: 'event', op: 'equals', value: step.name }] };
  const tests: ColumnTest[] = [{ column: 'path', op: 'matches', value: step.path }];
  if (step.host) tests.push({ column: 'host', op: 'matches', value: step.host });
  return { type: 'pageview', tests };
}

/** For each visitor who took the first step: the visit in which they did, and how many steps they took in order. */
function follow({ facts, visits }: Traffic, [first, ...later]: Ints[]): { visit: Ints; reached: Ints } {
  const [visit, reached] = [new Int32Array(first!.length), new Int32Array(first!.length)];
  // Events are in order of visitor and time, so each step's list is read once.
  const next = new Int32Array(later.length);
  let [entered, visitor] = [0, 0];
  for (const entry of first!) {
    if (facts.visitor[entry] === visitor) continue;
    visitor = facts.visitor[entry]!;
    let taken = 0;
    let last = entry;
    for (const events of later) {
      while (next[taken]! < events.length && events[next[taken]!]! <= last) next[taken]!++;
      if (next[taken] === events.length || facts.visitor[events[next[taken]!]!] !== visitor) break;
      last = events[next[taken++]!]!;
    }
    visit[entered] = visits.of[entry]!;
    reached[entered++] = taken + 1;
  }
  return { visit: visit.subarray(0, entered), reached: reached.subarray(0, entered) };
}

function withoutVisitor({ facts }: Traffic, steps: Ints[]): Tally[] {
  return steps.flatMap((events, index) => {
    const firstNamed = events.findIndex((event) => facts.visitor[event] !== 0);
    const total = firstNamed < 0 ? events.length : firstNamed;
    return total > 0 ? { value: null, step: index + 1, total } : [];
  });
}

export async function* countFunnels(
  traffic: Traffic,
  funnels: Definition[],
  splits: VisitSplit[],
): AsyncGenerator<SplitTallies> {
  const finder = new EventFinder(traffic);
  for (const { key, definition } of funnels) {
    const steps: Ints[] = [];
    for (const step of definition) steps.push(await finder.find(testOf(step)));
    yield { key, split: WITHOUT_VISITOR, tallies: withoutVisitor(traffic, steps) };

    await pause();
    const { visit, reached } = follow(traffic, steps);
    await pause();
    for (const split of [WHOLE, ...splits] as const) {
      const values = split === WHOLE ? undefined : traffic.attribute(VISIT_SPLITS[split], visit);
      const alike = await group(visit.length, values ? [reached, values.codes] : [reached]);
      const totals = sumBy(alike);
      const tallies = Array.from(alike.firsts, (row, index) => {
        return { value: values ? valueAt(values, row) : null, step: reached[row]!, total: totals[index]! };
      });
      tallies.sort((one, other) => compareValues(one.value, other.value) || one.step - other.step);
      yield { key, split, tallies };
    }
  }
}
