import { DateTime } from 'luxon';
import type { Day } from '../../day-close/calendar.js';

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const UNAMBIGUOUS_FORMATS = ['yyyy M d', 'yyyyMMdd', 'd MMM yy', 'd MMMM yy', 'MMM d yy', 'MMMM d yy'];
const TIME = /[ T](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([ap]m)? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?$/i;

/** The date, and the milliseconds from its midnight in UTC if a time follows. A time without an offset is in UTC. */
export function splitTime(text: string): { date: string; millis?: number } {
  const match = TIME.exec(text);
  if (!match) return { date: text };
  const [hours, minutes, seconds] = [Number(match[1]), Number(match[2]), Number(match[3] ?? 0)];
  const { 4: fraction, 5: half, 6: sign } = match;
  if (hours > (half ? 12 : 23) || minutes > 59 || seconds > 59) return { date: text };
  const hour = half ? (hours % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : hours;
  const offset = sign ? (Number(match[7]) * 60 + Number(match[8] ?? 0)) * (sign === '-' ? -1 : 1) : 0;
  const wholeSeconds = (hour * 60 + minutes - offset) * 60 + seconds;
  const millis = wholeSeconds * 1000 + (fraction ? Number(fraction.padEnd(3, '0').slice(0, 3)) : 0);
  return { date: text.slice(0, text[match.index - 1] === ',' ? match.index - 1 : match.index), millis };
}

/** For a date that ends in its year: the order that it shows by itself, or `either`. Dots always follow the day. */
export function orderShownBy(date: string): DateOrder | 'either' | undefined {
  const [, first, separator, second] = YEAR_LAST.exec(date) ?? [];
  if (!first) return undefined;
  if (separator === '.' || Number(first) > 12) return 'dmy';
  return Number(second) > 12 ? 'mdy' : 'either';
}

/** Nothing if it is no date, or if it reads two ways and `order` does not say which. */
export function parseDay(date: string, order: DateOrder | undefined): Day | undefined {
  const words = date.replace(/[-/.,\s]+/g, ' ');
  const read = (format: string): Day | undefined =>
    DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en-US' }).toISODate() ?? undefined;
  if (!YEAR_LAST.test(date)) return UNAMBIGUOUS_FORMATS.map(read).find(Boolean);
  const readings = { dmy: read('d M yy'), mdy: read('M d yy') };
  return order ? readings[order] : readings.dmy === readings.mdy ? readings.dmy : undefined;
}
