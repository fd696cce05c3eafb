import { DateTime } from 'luxon';
import type { ReportDays } from '../../day-close/project-days.js';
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

/** An hour may be given in any spelling of its instant. */
export function canonicalFilter(filter: Filter): Filter {
  const { field, op, value } = filter;
  if (field !== 'hour' || value === null || (op !== 'equals' && op !== 'notEquals')) return filter;
  return { field, op, value: DateTime.fromISO(value, { zone: 'utc' }).toISO() ?? value };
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
