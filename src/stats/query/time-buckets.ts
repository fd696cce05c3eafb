import { addDays, countDays, type Day, type DayRange, daysOf, hoursOf } from '../../day-close/calendar.js';
import { Problem } from '../../platform/http/problem.js';
import { satisfies } from '../../rules/conditions.js';
import { MOST_ROWS } from './query.dto.js';
import type { Filter } from './question.js';

type Buckets = Record<string, string | undefined>;

export function bucketsOf(day: Day): Buckets {
  const sinceMonday = (new Date(day).getUTCDay() + 6) % 7;
  return { day, week: addDays(day, -sinceMonday), month: `${day.slice(0, 8)}01` };
}

export function passes(actual: string, { op, value }: Filter): boolean {
  return value === null ? op === 'notEquals' : satisfies(actual, op, value);
}

const passAll = (buckets: Buckets, filters: Filter[]): boolean =>
  filters.every((filter) => buckets[filter.field] === undefined || passes(buckets[filter.field] as string, filter));

/** The days that filters on day, week and month let through. */
export const filterDays = (days: Day[], filters: Filter[]): Day[] =>
  filters.length > 0 ? days.filter((day) => passAll(bucketsOf(day), filters)) : days;

/** The keys of every row of a series over the range, whether or not anything happened in it. */
export function seriesKeys(range: DayRange, groupBy: string[], filters: Filter[], timezone: string): string[][] {
  const isHourly = groupBy.includes('hour');
  if (countDays(range) * (isHourly ? 24 : groupBy.includes('day') ? 1 : 0) > MOST_ROWS) {
    throw Problem.invalid({
      field: 'groupBy',
      message: `would give over ${MOST_ROWS} rows: choose a larger unit or fewer days`,
    });
  }
  return daysOf(range)
    .flatMap((day): Buckets[] => {
      const buckets = bucketsOf(day);
      if (!isHourly) return [buckets];
      return hoursOf({ from: day, to: day }, timezone).map((hour) => ({
        ...buckets,
        hour: new Date(hour).toISOString(),
      }));
    })
    .filter((buckets) => passAll(buckets, filters))
    .map((buckets) => groupBy.map((unit) => buckets[unit] as string));
}
