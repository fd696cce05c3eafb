import { DateTime } from 'luxon';
import { ChoiceField, DayField } from '../platform/http/fields.js';
import { Problem } from '../platform/http/problem.js';
import { addDays, countDays, type Day, type DayRange } from './calendar.js';

const PERIODS = {
  today: (today) => ({ from: today, to: today }),
  yesterday: (today) => ({ from: addDays(today, -1), to: addDays(today, -1) }),
  '7d': (today) => ({ from: addDays(today, -6), to: today }),
  '30d': (today) => ({ from: addDays(today, -29), to: today }),
  '12mo': (today) => ({
    from: DateTime.fromISO(today, { zone: 'utc' }).startOf('month').minus({ months: 11 }).toISODate() as Day,
    to: today,
  }),
} satisfies Record<string, (today: Day) => DayRange>;

type Period = keyof typeof PERIODS;

const MAX_DAYS = 40_000;

/** The days of a report. Every report's input extends it. */
export class RangeDto {
  @ChoiceField(Object.keys(PERIODS), { optional: true, description: 'Default 30d. Or from and to.', example: '7d' })
  period?: Period;

  @DayField({ optional: true }) from?: Day;
  @DayField({ optional: true }) to?: Day;
}

export function resolveRange({ period, from, to }: RangeDto, today: Day): DayRange {
  if (!from && !to) return PERIODS[period ?? '30d'](today);
  if (period) throw Problem.invalid({ field: 'period', message: 'cannot be given together with from and to' });
  if (!from || !to) throw Problem.invalid({ field: from ? 'to' : 'from', message: 'is required: give both days' });
  if (to < from) throw Problem.invalid({ field: 'to', message: 'must not be before from' });
  if (countDays({ from, to }) > MAX_DAYS) {
    throw Problem.invalid({ field: 'from', message: `must be less than ${MAX_DAYS} days before to` });
  }
  return { from, to };
}
