import type { Schemas } from '../../api/client.js';

export type Op = Schemas['ConditionDto']['op'];

export const OP_LABELS: Record<Op, string> = {
  equals: 'is',
  notEquals: 'is not',
  contains: 'contains',
  startsWith: 'starts with',
  matches: 'matches',
};

/** As the `data` of a select. */
export const asOptions = (labels: Record<string, string>): { value: string; label: string }[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
