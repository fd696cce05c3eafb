import { DateTime } from 'luxon';
import type { ReportDays } from '../../day-close/project-days.js';
import { spellPath } from '../../scrubbing/paths.js';
import type { Column, Scope } from '../totals/breakdowns.js';
import type { Group, Reading } from '../totals/reading.js';
import { FORMULAS } from './metrics.js';
import { CALENDAR_DIMENSIONS, dimensionsOf, type Filter, isProp, PROP, type Question } from './question.js';
import { filterDays } from './time-buckets.js';

function groupOf(dimension: string): Group {
  if (dimension === 'rule') return 'subject';
  if (isProp(dimension)) return 'prop_value';
  return dimension.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`) as Group;
}

function scopeOf(dimensions: string[]): Scope {
  if (dimensions.includes('rule')) return 'rule';
  if (dimensions.some(isProp)) return 'prop';
  return dimensions.includes('event') ? 'custom' : 'all';
}

/** One with a query or an anchor stays as it is: spelling would cut that off, and so widen the filter. */
export const spellWantedPath = (path: string): string =>
  path.startsWith('/') && !/\?|#(?!!?\/)/.test(path) ? spellPath(path) : path;

/** Gives a campaign, a whole path or an hour its stored spelling. That leaves a report's own values as they are. */
export function canonicalFilter(filter: Filter): Filter {
  const { field, op, value } = filter;
  if (value === null) return filter;
  if (field.startsWith('utm')) return { field, op, value: value.toLowerCase() };
  if (op !== 'equals' && op !== 'notEquals') return filter;
  if (field === 'hour') return { field, op, value: DateTime.fromISO(value, { zone: 'utc' }).toISO() ?? value };
  return /^(path|entryPath|exitPath)$/.test(field) ? { field, op, value: spellWantedPath(value) } : filter;
}

/** Rules are left to the caller, who knows which there are. */
export function toReading(projectId: string, question: Required<Question>, days: ReportDays): Reading {
  const dimensions = dimensionsOf(question);
  const onDays = question.filters.filter(({ field }) => CALENDAR_DIMENSIONS.includes(field));
  const prop = dimensions.find(isProp);
  return {
    projectId,
    closed: filterDays(days.closed, onDays),
    open: filterDays(days.open, onDays),
    scope: scopeOf(dimensions),
    propKeys: prop ? [prop.slice(PROP.length)] : undefined,
    groups: question.groupBy.map(groupOf),
    filters: question.filters
      .filter((filter) => filter.field !== 'rule' && !onDays.includes(filter))
      .map(({ field, op, value }) => ({ column: groupOf(field) as Column, op, value })),
    measures: [...new Set(question.metrics.flatMap((metric) => FORMULAS[metric].measures))],
  };
}
