import { useInterval } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

// The words are English, but whether a day has 12 or 24 hours is the reader's habit.
const { hourCycle } = new Intl.DateTimeFormat(undefined, { hour: 'numeric' }).resolvedOptions();
const dateAndTime = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short', hourCycle });
const date = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
const relative = new Intl.RelativeTimeFormat('en');

export const formatInstant = (instant: string): string => dateAndTime.format(new Date(instant));

export const instantAgo = (milliseconds: number): string => new Date(Date.now() - milliseconds).toISOString();

function inWords(instant: string, now: number): string {
  const age = now - Date.parse(instant);
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return relative.format(-Math.floor(age / MINUTE), 'minute');
  if (age < DAY) return relative.format(-Math.floor(age / HOUR), 'hour');
  return age < 7 * DAY ? relative.format(-Math.floor(age / DAY), 'day') : date.format(new Date(instant));
}

/** "5 minutes ago", kept current, with the exact time on hover. */
export function TimeAgo({ instant }: { instant: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), MINUTE / 2, { autoInvoke: true });
  return (
    <time dateTime={instant} title={formatInstant(instant)}>
      {inWords(instant, now)}
    </time>
  );
}
