import { LRUCache } from 'lru-cache';
import { DateTime, IANAZone } from 'luxon';

/** `YYYY-MM-DD` in a project's time zone. Days compare as text. */
export type Day = string;

/** Both ends are included. */
export interface DayRange {
  from: Day;
  to: Day;
}

export interface ProjectDay {
  projectId: string;
  day: Day;
}

export interface ZonedProject {
  id: string;
  timezone: string;
}

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
// Every offset in use, and every change of one, falls on a quarter of an hour.
const QUARTER = HOUR / 4;

export const addDays = (day: Day, days: number): Day =>
  new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

export const countDays = ({ from, to }: DayRange): number => (Date.parse(to) - Date.parse(from)) / DAY + 1;

export const daysOf = (range: DayRange): Day[] =>
  Array.from({ length: Math.max(0, countDays(range)) }, (_, index) => addDays(range.from, index));

const offsets = new LRUCache<string, number>({ max: 20_000 });

/** Cached, because asking `Intl` costs more than all else that happens to an event. */
function offsetAt(instant: number, timezone: string): number {
  const key = `${timezone} ${Math.floor(instant / QUARTER)}`;
  if (!offsets.has(key)) offsets.set(key, IANAZone.create(timezone).offset(instant) * 60_000);
  return offsets.get(key) as number;
}

/** The reading of the local clock, as milliseconds since it read 1970-01-01 00:00. */
export const wallClock = (instant: number, timezone: string): number => instant + offsetAt(instant, timezone);

export const localDay = (instant: number, timezone: string): Day =>
  new Date(wallClock(instant, timezone)).toISOString().slice(0, 10);

/** Where the clocks change at midnight, that is the first time that they show the day. */
export function startOfDay(day: Day, timezone: string): number {
  const midnight = DateTime.fromISO(day, { zone: timezone }).toMillis();
  return localDay(midnight - HOUR, timezone) === day ? midnight - HOUR : midnight;
}

/** The instant at which the local hour started. A change of the clocks starts a new hour. */
export function startOfHour(instant: number, timezone: string): number {
  const offset = offsetAt(instant, timezone);
  let start = instant - ((instant + offset) % HOUR);
  while (start < instant && offsetAt(start, timezone) !== offset) start += QUARTER;
  return start;
}

/** The start of every local hour that the days really have. */
export function hoursOf({ from, to }: DayRange, timezone: string): number[] {
  const hours = new Set<number>();
  const end = startOfDay(addDays(to, 1), timezone);
  for (let instant = startOfDay(from, timezone); instant < end;) {
    hours.add(startOfHour(instant, timezone));
    // Where the clocks change, an hour may last only a quarter.
    instant += offsetAt(instant, timezone) === offsetAt(instant + 2 * QUARTER, timezone) ? 2 * QUARTER : QUARTER;
  }
  return [...hours];
}
