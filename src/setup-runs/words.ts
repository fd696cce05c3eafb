import type { AnyKind, NameOf } from './items/item-kind.js';
import type { Action } from './recording/change.js';

const MAX_LISTED = 5;
const conjunction = new Intl.ListFormat('en-GB');

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const titleOf = (kind: AnyKind, item: Record<string, unknown>): string => `${kind.noun} "${kind.nameOf(item)}"`;

export function listed(phrases: string[]): string {
  const rest = phrases.length - MAX_LISTED;
  return conjunction.format(rest > 1 ? [...phrases.slice(0, MAX_LISTED), `${rest} more`] : phrases);
}

export function fieldInWords(kind: AnyKind, field: string, value: unknown, nameOf: NameOf): string {
  if (value === null || value === undefined) return 'none';
  return kind.words?.[field]?.(value, nameOf) ?? (typeof value === 'string' ? value : JSON.stringify(value));
}

interface Tally {
  kind: AnyKind;
  action: Action;
  items: number;
}

const VERBS: Record<Action, string> = { create: 'created', update: 'changed', delete: 'deleted' };

/** "Created 3 rules and 1 funnel; changed 1 widget". */
export function talliesInWords(tallies: Tally[]): string {
  const phrases = Object.entries(VERBS).flatMap(([action, verb]) => {
    const own = tallies.filter((tally) => tally.action === action).sort((a, b) => a.kind.rank - b.kind.rank);
    return own.length > 0 ? `${verb} ${listed(own.map(({ kind, items }) => counted(items, kind.noun)))}` : [];
  });
  return capitalized(phrases.join('; ') || 'no changes');
}
