import { matchesWildcard } from '../scrubbing/wildcard.js';

export const CONDITION_FIELDS = ['host', 'path', 'text', 'tag', 'elementId', 'href', 'area', 'track'] as const;
export type ConditionField = (typeof CONDITION_FIELDS)[number];

export const OPS = ['equals', 'notEquals', 'contains', 'startsWith', 'matches'] as const;
export type Op = (typeof OPS)[number];

export interface Condition {
  field: ConditionField;
  op: Op;
  value: string;
}

/** A click's page and element, as stored. */
export type Click = Partial<Record<ConditionField, string | null>>;

/** Element text compares without regard to case and spacing. */
export const foldText = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();

/** One spelling for all that mean the same, with the fields in one order, so that its JSON can serve as a key. */
export const meaningOf = ({ field, op, value }: Condition): Condition => ({
  field,
  op,
  value: field === 'text' ? foldText(value) : value,
});

/** An absent value differs from every value, and satisfies nothing else. */
export function satisfies(actual: string | null | undefined, op: Op, wanted: string): boolean {
  if (actual === null || actual === undefined) return op === 'notEquals';
  switch (op) {
    case 'equals':
      return actual === wanted;
    case 'notEquals':
      return actual !== wanted;
    case 'contains':
      return actual.includes(wanted);
    case 'startsWith':
      return actual.startsWith(wanted);
    case 'matches':
      return matchesWildcard(wanted, actual);
  }
}

export function matchesConditions(conditions: readonly Condition[], click: Click): boolean {
  return conditions.every(({ field, op, value }) =>
    field === 'text'
      ? satisfies(click.text && foldText(click.text), op, foldText(value))
      : satisfies(click[field], op, value),
  );
}

const OP_WORDS: Record<Op, string> = {
  equals: 'equals',
  notEquals: 'is not',
  contains: 'contains',
  startsWith: 'starts with',
  matches: 'matches',
};

/** "text equals Buy and path starts with /shop", for filters too. */
export function conditionsInWords(conditions: readonly { field: string; op: Op; value: string | null }[]): string {
  return conditions.map(({ field, op, value }) => `${field} ${OP_WORDS[op]} ${value ?? 'none'}`).join(' and ');
}
