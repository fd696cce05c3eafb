import type { Day } from '../../day-close/calendar.js';
import { Problem } from '../../platform/http/problem.js';
import {
  CALENDAR_DIMENSIONS,
  dimensionsOf,
  type Filter,
  isGoal,
  isProp,
  narrow,
  PAGE_DIMENSIONS,
  type Question,
  VISIT_DIMENSIONS,
} from './question.js';

/** What to ask instead: these replace the fields of the same name. */
interface NearestQuestion {
  groupBy: string[];
  filters: Filter[];
  from?: Day;
  to?: Day;
}

/** Why the dimensions cannot be asked together; nothing if they can. */
function whyNotKept(dimensions: string[]): string | undefined {
  const parts = [...new Set(dimensions.map((one) => (PAGE_DIMENSIONS.includes(one) ? 'page' : one)))];
  const within = (...allowed: string[]): boolean => parts.every((part) => allowed.includes(part));
  const prop = parts.find(isProp);
  if (prop) return within(prop, 'event') ? undefined : 'A property is kept only with its event';
  if (parts.includes('query')) return within('query', 'page') ? undefined : 'A query string is kept only with its page';
  if (within('event', ...VISIT_DIMENSIONS)) return undefined;
  if (parts.includes('page') && (parts.includes('entryPath') || parts.includes('exitPath'))) {
    return 'A page is not kept with an entry or exit page';
  }
  return parts.length <= 2 ? undefined : 'A page, exit page, rule or hour is kept with only one other dimension';
}

/** The largest parts of the question that can be asked. Each keeps as many groups as it can. */
function nearestTo(question: Question): NearestQuestion[] {
  const all = dimensionsOf(question);
  const grown = all.map((seed) =>
    all.reduce((kept, next) => (kept.includes(next) || whyNotKept([...kept, next]) ? kept : [...kept, next]), [seed]),
  );
  const distinct = new Map(grown.map((kept) => [JSON.stringify(kept.toSorted()), kept]));
  return [...distinct.values()].map((kept) =>
    narrow(question, (dimension) => kept.includes(dimension) || CALENDAR_DIMENSIONS.includes(dimension)),
  );
}

export function notKept(reason: string, nearest: NearestQuestion[]): Problem {
  const inWords = nearest.map(
    ({ from, ...question }) => (dimensionsOf(question).join(' with ') || 'the totals') + (from ? ` from ${from}` : ''),
  );
  return new Problem('not_kept', `${reason}. Ask instead for ${inWords.join(', or for ')}.`, { reason, nearest });
}

/** Throws unless closed days can answer the question. Open days are held to the same, so no answer expires overnight. */
export function refuseUnlessKept(question: Question): void {
  const { metrics, groupBy = [], filters = [] } = question;
  const dimensions = dimensionsOf(question);
  filters.forEach(({ op, value }, index) => {
    if (value === null && op !== 'equals' && op !== 'notEquals') {
      throw Problem.invalid({ field: `filters.${index}.value`, message: 'may be null only with equals or notEquals' });
    }
  });
  if (metrics.includes('conversionRate') && !dimensions.some(isGoal)) {
    throw Problem.invalid({
      field: 'metrics',
      message: 'has conversionRate, which needs a rule or event to group or filter by',
    });
  }

  const reason = whyNotKept(dimensions);
  if (reason) throw notKept(reason, nearestTo(question));

  const none = filters.find(
    ({ field, op, value }) => ['rule', 'event'].includes(field) && op === 'equals' && value === null,
  );
  if (none) {
    throw notKept(`Totals are kept for each ${none.field}, not for what has no ${none.field}`, [
      { groupBy, filters: filters.filter((filter) => filter !== none) },
    ]);
  }

  const onRules = filters.filter(({ field }) => field === 'rule');
  if (onRules.length > 0 && !groupBy.includes('rule') && !onRules.some(({ op }) => op === 'equals')) {
    throw notKept(
      'Rules may match the same clicks, so they are counted one by one: group by rule, or name one with equals',
      [{ groupBy: [...groupBy, 'rule'], filters }],
    );
  }
}
