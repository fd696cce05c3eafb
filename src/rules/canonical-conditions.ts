import { Problem } from '../platform/http/problem.js';
import { toHostName } from '../projects/host-name.js';
import type { ScrubOptions } from '../scrubbing/paths.js';
import { cleanText, scrubText } from '../scrubbing/text.js';
import { scrubHref } from '../scrubbing/urls.js';
import { canonicalPath } from './canonical-path.js';
import { type Condition, meaningOf, type Op } from './conditions.js';

/** Conditions are a set: spelled as events are, sorted, and each meaning once. */
export function canonicalConditions(conditions: Condition[], options: ScrubOptions): Condition[] {
  const spelled = conditions.map((condition, index) => ({
    field: condition.field,
    op: condition.op,
    value: canonicalValue(condition, options, `conditions.${index}.value`),
  }));
  return asSortedSet(spelled, meaningOf);
}

/** Of entries with equal keys, the first stays. */
export function asSortedSet<Entry>(entries: Entry[], keyOf: (entry: Entry) => unknown): Entry[] {
  const byKey = new Map(entries.toReversed().map((entry) => [JSON.stringify(keyOf(entry)), entry]));
  return [...byKey].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, entry]) => entry);
}

export function canonicalHost(value: string, op: Op): string {
  const isWhole = op === 'equals' || op === 'notEquals' || (op === 'matches' && !value.includes('*'));
  return (isWhole ? toHostName(value) : value).toLowerCase();
}

function canonicalValue({ field, op, value }: Condition, options: ScrubOptions, name: string): string {
  const unlessScrubbed = (spelled: string, stored: string | null): string => {
    if (stored && (op !== 'equals' || !isMasked(spelled, stored))) return spelled;
    throw Problem.invalid({
      field: name,
      message: `could never match, because it is stored as ${stored ?? 'nothing'}`,
    });
  };
  switch (field) {
    case 'path':
      return canonicalPath(value, op, options, name);
    case 'host':
      return canonicalHost(value, op);
    case 'tag':
      return value.toLowerCase();
    case 'text':
      return unlessScrubbed(cleanText(value, value.length), scrubText(value, value.length));
    case 'href': {
      if (op !== 'equals' && op !== 'notEquals') return value;
      const stored = scrubHref(value, options);
      unlessScrubbed(value, stored);
      return stored as string;
    }
    default:
      return op === 'equals' ? unlessScrubbed(value, scrubText(value, value.length, options)) : value;
  }
}

const placeholdersIn = (text: string): number => text.match(/:(id|email)\b|^\w+:$/g)?.length ?? 0;
const isMasked = (given: string, stored: string): boolean => placeholdersIn(stored) > placeholdersIn(given);
