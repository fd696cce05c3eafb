export type Revenue = Record<string, string>;
export type TimeUnit = 'hour' | 'day' | 'week' | 'month';

/** Stands for a figure that does not exist, such as the bounce rate of no visits. */
export const NO_FIGURE = '–';

const whole = new Intl.NumberFormat('en');
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 });

export const formatNumber = (value: number): string => whole.format(value);

/** "12.3K", for axes and tight places. */
export const formatCompact = (value: number): string => compact.format(value);

/** Takes a share from 0 to 1. */
export function formatPercent(share: number | null): string {
  if (share === null) return NO_FIGURE;
  return share > 0 && share < 0.0005 ? '<0.1%' : percent.format(share);
}

export function formatDuration(seconds: number | null): string {
  if (seconds === null) return NO_FIGURE;
  const total = Math.round(seconds);
  const minutes = Math.floor(total / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
  return minutes > 0 ? `${minutes}m ${total % 60}s` : `${total}s`;
}

/** A decimal given as text is never rounded through a float. */
export const formatMoney = (amount: string | number, currency: string): string =>
  new Intl.NumberFormat('en', { style: 'currency', currency }).format(amount as number);

/** Currencies are never added up: the largest amount comes first. */
export const byAmount = (revenue: Revenue): [currency: string, amount: string][] =>
  Object.entries(revenue).sort(([, one], [, other]) => Number(other) - Number(one));

export const formatRevenue = (revenue: Revenue): string =>
  byAmount(revenue)
    .map(([currency, amount]) => formatMoney(amount, currency))
    .join(' + ') || NO_FIGURE;

const ofDays = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en', { timeZone: 'UTC', ...options });
const shortDay = ofDays({ month: 'short', day: 'numeric' });
const mediumDay = ofDays({ dateStyle: 'medium' });
const longDay = ofDays({ weekday: 'short', month: 'short', day: 'numeric', year: 'numeric' });
const month = ofDays({ month: 'short', year: 'numeric' });

export const formatDay = (day: string): string => mediumDay.format(new Date(day));

export const formatDays = ({ from, to }: { from: string; to: string }): string =>
  mediumDay.formatRange(new Date(from), new Date(to));

/** A time bucket of a report, in full (`label`) and for an axis (`tick`). Hours are shown in the project's zone. */
export function describeBucket(bucket: string, unit: TimeUnit, timeZone: string): { label: string; tick: string } {
  const start = new Date(bucket);
  if (unit === 'month') return { label: month.format(start), tick: month.format(start) };
  if (unit === 'week') return { label: `Week of ${formatDay(bucket)}`, tick: shortDay.format(start) };
  if (unit === 'day') return { label: longDay.format(start), tick: shortDay.format(start) };
  const tick = start.toLocaleTimeString(undefined, { timeZone, timeStyle: 'short' });
  return { label: `${start.toLocaleDateString('en', { timeZone, month: 'short', day: 'numeric' })}, ${tick}`, tick };
}
