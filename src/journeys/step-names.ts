import type { Value } from '../day-close/traffic/coded.js';
import { ACTION, OTHER } from '../day-close/traffic/columns.js';
import { type Ints, rowsWhere } from '../day-close/traffic/ints.js';
import { satisfies } from '../rules/conditions.js';
import type { RuleState } from '../rules/rule.kind.js';
import { clickTest, type ColumnTest, type EventTest } from '../stats/event-tests.js';
import { type DaySteps, PLACE, RARE } from './day-steps.js';
import type { JourneyStepDto } from './journey.dto.js';

type Fields = Partial<Record<ColumnTest['column'], Value>>;

/** A test, divided into what it asks of a step's action and of its place. */
interface StepTest {
  ofAction: ColumnTest[];
  ofPlace: ColumnTest[];
}

interface Place {
  fields: Fields;
  label?: number;
}

interface Action extends Place {
  /** Once it is known that its place makes no difference. */
  labelAnywhere?: number;
  /** The rules that it passes at some places or all, oldest first. */
  rules?: (StepTest & { rule: RuleState; label?: number })[];
}

const passes = (tests: ColumnTest[], { fields }: Place): boolean =>
  tests.every(({ column, op, value }) => satisfies(fields[column], op, value));

function divide({ type, tests }: EventTest): StepTest {
  const isOfPlace = ({ column }: ColumnTest): boolean => (PLACE as readonly string[]).includes(column);
  return {
    ofAction: [{ column: 'type', op: 'equals', value: type }, ...tests.filter((test) => !isOfPlace(test))],
    ofPlace: tests.filter(isOfPlace),
  };
}

function parsed(known: Map<string, Place>, columns: readonly string[], json: string): Place {
  let found = known.get(json);
  if (!found) {
    const values = JSON.parse(json) as Value[];
    known.set(json, (found = { fields: Object.fromEntries(columns.map((name, index) => [name, values[index]])) }));
  }
  return found;
}

function replaceSteps(column: Ints, labels: Ints, labelOf: (step: number) => number): void {
  for (let row = 0; row < column.length; row++) {
    const step = column[row]!;
    if (step !== 0) column[row] = labels[step] ||= labelOf(step);
  }
}

/** Gives steps of any day that read the same one label, from 1. What recurs from day to day is worked out once. */
export class StepNames {
  private readonly names: JourneyStepDto[] = [];
  private readonly labels = new Map<string, number>();
  private readonly actions = new Map<string, Action>();
  private readonly places = new Map<string, Place>();
  private readonly rules: NonNullable<Action['rules']>;

  /** The oldest rule that matches a click names it, so `rules` are oldest first. */
  constructor(rules: RuleState[]) {
    this.rules = rules.map((rule) => ({ rule, ...divide(clickTest(rule.conditions)) }));
  }

  nameOf(label: number): JourneyStepDto {
    return this.names[label - 1]!;
  }

  /** The day's steps that pass the test. */
  matching(steps: DaySteps, test: EventTest): Ints {
    const { ofAction, ofPlace } = divide(test);
    const actions = steps.actions.map((json) => passes(ofAction, parsed(this.actions, ACTION, json)));
    const places = steps.places.map((json) => passes(ofPlace, parsed(this.places, PLACE, json)));
    const { actionOf, placeOf } = steps;
    return rowsWhere(actionOf.length, (step) => step && actions[actionOf[step]!] && places[placeOf[step]!]);
  }

  /** Puts labels in place of the day's steps. */
  relabel(steps: DaySteps, columns: Ints[]): void {
    const labels = new Int32Array(steps.actionOf.length);
    const actions = new Array<Action | undefined>(steps.actions.length).fill(undefined);
    const places = new Array<Place | undefined>(steps.places.length).fill(undefined);
    const labelOf = (step: number): number => {
      const actionIndex = steps.actionOf[step]!;
      const action: Action = (actions[actionIndex] ??= parsed(this.actions, ACTION, steps.actions[actionIndex]!));
      if (action.labelAnywhere) return action.labelAnywhere;
      const place = steps.placeOf[step]!;
      return this.labelOf(action, (places[place] ??= parsed(this.places, PLACE, steps.places[place]!)));
    };
    for (const column of columns) replaceSteps(column, labels, labelOf);
  }

  private labelOf(action: Action, place: Place): number {
    if (action.fields.type === 'pageview') return (place.label ??= this.label('page', place.fields.path));
    action.rules ??= this.rules.filter(({ ofAction }) => passes(ofAction, action));
    const naming = action.rules.find(({ ofPlace }) => passes(ofPlace, place));
    const label = naming
      ? (naming.label ??= this.label('rule', naming.rule.name, naming.rule.id))
      : (action.label ??= this.unnamedLabel(action.fields));
    if (!action.rules[0]?.ofPlace.length) action.labelAnywhere = label;
    return label;
  }

  private unnamedLabel({ type, event, text, track, element_id, href, tag }: Fields): number {
    if (type === `${RARE}pageview`) return this.label('page', OTHER);
    if (type?.endsWith('custom')) return this.label('event', event);
    return this.label('click', (text || null) ?? track ?? element_id ?? href ?? tag);
  }

  /** Rules of one name stay apart. */
  private label(type: JourneyStepDto['type'], name: Value | undefined, ruleId?: string): number {
    const step = { type, name: name ?? OTHER, ruleId };
    const key = `${type} ${ruleId ?? step.name}`;
    if (!this.labels.has(key)) this.labels.set(key, this.names.push(step));
    return this.labels.get(key)!;
  }
}
