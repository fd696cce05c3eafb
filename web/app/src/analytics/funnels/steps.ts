import type { Schemas } from '../../api/client.js';

export type Step = Schemas['StepDto'];

/** A page, named click or event while it is being chosen. */
export interface Point {
  type: Step['type'];
  /** The path, the rule's id or the event's name. */
  value: string;
}

export interface DraftStep extends Point {
  key: number;
  host?: string;
}

export const STEP_COUNT = { min: 2, max: 10 };

let lastKey = 0;

export const draftOf = ({ type, path, ruleId, name, host }: Step): DraftStep => ({
  key: ++lastKey,
  type,
  value: path ?? ruleId ?? name ?? '',
  host,
});

export function stepOf({ type, value, host }: DraftStep): Step {
  if (type === 'page') return { type, path: value, host: host || undefined };
  return type === 'rule' ? { type, ruleId: value } : { type, name: value };
}
