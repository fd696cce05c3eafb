import { DAY } from '../../ui/time.js';
import { DEFAULT_PERIOD, type Range } from './range.js';

export interface Days {
  from: string;
  to: string;
}

export const addDays = (day: string, count: number): string =>
  new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);

export const countDays = ({ from, to }: Days): number => (Date.parse(to) - Date.parse(from)) / DAY + 1;

/** The day that an instant falls on in a time zone: today, unless one is given. */
export const dayIn = (timeZone: string, instant: string | number = Date.now()): string =>
  new Date(instant).toLocaleDateString('sv', { timeZone });

/** The days that a range stands for. A report's own `from` and `to` are the last word. */
export function daysOf({ period = DEFAULT_PERIOD, from, to }: Range, timeZone: string): Days {
  if (from && to) return { from, to };
  const today = dayIn(timeZone);
  if (period === 'yesterday') return { from: addDays(today, -1), to: addDays(today, -1) };
  if (period !== '12mo') return { from: addDays(today, { today: 0, '7d': -6, '30d': -29 }[period]), to: today };
  const first = new Date(`${today.slice(0, 8)}01`);
  first.setUTCMonth(first.getUTCMonth() - 11);
  return { from: first.toISOString().slice(0, 10), to: today };
}
