import { retainSearchParams, useNavigate, useSearch } from '@tanstack/react-router';

export const PERIODS = {
  today: 'Today',
  yesterday: 'Yesterday',
  '7d': 'Last 7 days',
  '30d': 'Last 30 days',
  '12mo': 'Last 12 months',
};
export type Period = keyof typeof PERIODS;
export const DEFAULT_PERIOD: Period = '30d';

/** A period, or both days, or nothing for the default. Spread it into any report's query or body. */
export interface Range {
  period?: Period;
  from?: string;
  to?: string;
}

const NO_RANGE: Range = { period: undefined, from: undefined, to: undefined };

export const isDay = (value: unknown): value is string =>
  typeof value === 'string' && /^[12]\d{3}-/.test(value) && new Date(value).toJSON()?.slice(0, 10) === value;

/** Whatever is no range reads as the default. */
export function readRange({ period, from, to }: Record<string, unknown>): Range {
  if (isDay(from) && isDay(to) && from <= to) return { ...NO_RANGE, from, to };
  return Object.hasOwn(PERIODS, String(period)) ? { ...NO_RANGE, period: period as Period } : NO_RANGE;
}

/** Spread into a route: it takes a range, and keeps the one of the page that the person came from. */
export const rangeInUrl = {
  validateSearch: readRange,
  search: { middlewares: [retainSearchParams<Range>(['period', 'from', 'to'])] },
};

/** For a change of the search alone. The hash stays, because it holds a share link's token. */
export const IN_PLACE = { resetScroll: false, hash: true, hashScrollIntoView: false } as const;

export function useRange(): [Range, (range: Range) => void] {
  const navigate = useNavigate();
  const setRange = (range: Range): void =>
    void navigate({ to: '.', search: (old) => ({ ...old, ...NO_RANGE, ...range }), ...IN_PLACE });
  return [readRange(useSearch({ strict: false })), setRange];
}
