import { addDays, countDays, dayIn, type Days } from './days.js';
import type { TimeUnit } from './formats.js';
import type { Row } from './metrics.js';

/** The units that suit a range, the default first. */
export function unitsFor(days: Days): [TimeUnit, ...TimeUnit[]] {
  const length = countDays(days);
  if (length === 1) return ['hour'];
  if (length <= 7) return ['day', 'hour'];
  if (length <= 92) return ['day', 'week'];
  return length <= 732 ? ['month', 'week', 'day'] : ['month'];
}

/** Whether a bucket ends before the project's first day. Its zero is then no figure: nothing was being counted. */
export function isBeforeCounting(
  bucket: string,
  unit: TimeUnit,
  firstDay: string | undefined,
  timezone: string,
): boolean {
  if (!firstDay) return false;
  if (unit === 'month') return bucket.slice(0, 7) < firstDay.slice(0, 7);
  return (unit === 'hour' ? dayIn(timezone, bucket) : addDays(bucket, unit === 'week' ? 6 : 0)) < firstDay;
}

/** A series without its hours that are still to come, which would read as a fall to zero. */
export function untilNow(rows: Row[], metric: string): Row[] {
  const isPast = (row: Row): boolean =>
    typeof row.hour !== 'string' || Date.parse(row.hour) <= Date.now() || Number(row[metric]) > 0;
  return rows.slice(0, rows.findLastIndex(isPast) + 1);
}
