import { type Coded, coded, pickCoded, ranks, type Value, valueAt } from '../day-close/traffic/coded.js';
import { ACTION, type EventColumn, PAGE } from '../day-close/traffic/columns.js';
import { EVENT_TYPES } from '../day-close/traffic/event-order.js';
import { group, sumBy } from '../day-close/traffic/groups.js';
import { type Ints, ints, NO_ROW, order, pick, rowsWhere } from '../day-close/traffic/ints.js';
import { pause } from '../day-close/traffic/pause.js';
import type { Traffic } from '../day-close/traffic/traffic.js';

/** A step is an `ACTION` at a place. A click keeps all that a rule can test, so that a later rule can name it. */
export const PLACE = PAGE;

/** Begins the `type` of the step that stands for the rarest of a type, on a day with more than are kept. */
export const RARE = 'rare ';

/** The distinct steps of one day. They are numbered from 1, and 0 is no step. */
export interface DaySteps {
  /** Each is the JSON of the values of its columns. */
  actions: string[];
  places: string[];
  /** For each step, from 0, its index in those lists. */
  actionOf: Ints;
  placeOf: Ints;
  capped: boolean;
}

/** Each row's values as one text. */
async function describe(columns: Coded[]): Promise<Coded> {
  const length = columns[0]!.codes.length;
  const codes = columns.map((column) => column.codes);
  const { of, firsts } = await group(length, codes);
  const text = (index: number): Value => JSON.stringify(columns.map((column) => valueAt(column, firsts[index]!)));
  return pickCoded(coded(firsts.length, text), of);
}

/** A page view is known by its path, and a custom event by its name alone. */
async function describeEvents(traffic: Traffic, events: Ints): Promise<{ action: Coded; place: Coded }> {
  const { type } = traffic.facts;
  const onlyIf = (column: EventColumn, holds: (event: number) => unknown): Coded =>
    traffic.column(
      column,
      events.map((event) => (holds(event) ? event : NO_ROW)),
    );
  return {
    action: await describe(ACTION.map((column) => traffic.column(column, events))),
    place: await describe([
      onlyIf('host', (event) => type[event] === EVENT_TYPES.click),
      onlyIf('path', (event) => type[event] !== EVENT_TYPES.custom),
    ]),
  };
}

/** Gives the rarest steps of each type one action and no place. Says whether there were any. */
function mergeRarest(steps: { action: Coded; place: Coded }, types: Coded, taken: Float64Array, most: number): boolean {
  if (taken.length <= most) return false;
  const [actions, places] = [[...steps.action.values], [...steps.place.values]];
  const nowhere = places.push(JSON.stringify(PLACE.map(() => null))) - 1;
  let merged = false;
  types.values.forEach((type, code) => {
    const ofType = rowsWhere(taken.length, (step) => types.codes[step] === code);
    if (ofType.length <= most) return;
    const rare = actions.push(JSON.stringify(ACTION.map((column) => (column === 'type' ? RARE + type : null)))) - 1;
    for (const step of ofType.sort((one, other) => taken[other]! - taken[one]!).subarray(most)) {
      steps.action.codes[step] = rare;
      steps.place.codes[step] = nowhere;
    }
    merged = true;
  });
  [steps.action.values, steps.place.values] = [actions, places];
  return merged;
}

/** The values that the rows use, sorted, and each row's index among them. Row 0 is added for "no step". */
async function listOf(column: Coded): Promise<[string[], Ints]> {
  const alike = await group(column.codes.length, [column.codes]);
  const distinct = pickCoded(column, alike.firsts);
  const sorted = await order(alike.firsts.length, [ranks(distinct)]);
  const indexOf = new Int32Array(sorted.length);
  sorted.forEach((row, index) => (indexOf[row] = index));
  return [
    Array.from(sorted, (row) => valueAt(distinct, row) as string),
    ints(alike.of.length + 1, (step) => (step === 0 ? 0 : indexOf[alike.of[step - 1]!]!)),
  ];
}

/** `stepOf` has each event's step, and 0 for events without a visitor. Steps are sorted, so their numbers tell nothing. */
export async function stepsOf(traffic: Traffic, mostOfAType = Infinity): Promise<{ steps: DaySteps; stepOf: Ints }> {
  const events = rowsWhere(traffic.length, (event) => traffic.facts.visitor[event]);
  await pause();
  const alike = await traffic.alikeIn(['action', 'page'], events);
  const models = pick(events, alike.firsts);
  const described = await describeEvents(traffic, models);

  // Events that differ in their query are one step.
  const same = await group(models.length, [described.action.codes, described.place.codes]);
  const found = { action: pickCoded(described.action, same.firsts), place: pickCoded(described.place, same.firsts) };
  const taken = sumBy(same, new Int32Array(sumBy(alike)));
  const merged = mergeRarest(found, traffic.column('type', pick(models, same.firsts)), taken, mostOfAType);

  const kept = await group(taken.length, [found.action.codes, found.place.codes]);
  const [action, place] = [pickCoded(found.action, kept.firsts), pickCoded(found.place, kept.firsts)];
  const sorted = await order(kept.firsts.length, [ranks(action), ranks(place)]);
  const numberOf = new Int32Array(sorted.length);
  sorted.forEach((step, index) => (numberOf[step] = index + 1));

  await pause();
  const [actions, actionOf] = await listOf(pickCoded(action, sorted));
  const [places, placeOf] = await listOf(pickCoded(place, sorted));
  const stepOf = new Int32Array(traffic.length);
  stepOf.set(pick(pick(pick(numberOf, kept.of), same.of), alike.of), traffic.length - events.length);
  return { steps: { actions, places, actionOf, placeOf, capped: merged || traffic.capped }, stepOf };
}
