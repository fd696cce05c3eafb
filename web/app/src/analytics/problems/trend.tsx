import type { ReactNode } from 'react';
import { addDays, countDays, type Days } from '../shared/days.js';
import { formatDay } from '../shared/formats.js';
import type { ClickProblem } from './problem-words.js';
import classes from './problems.module.css';

type Trend = NonNullable<ClickProblem['trend']>;

const MOST_BARS = 31;

/** Clicks over the range in at most `most` stretches of equal length. The report lists only days that had some. */
export function clicksOverTime(trend: Trend, days: Days, most: number): (Days & { clicks: number })[] {
  const width = Math.ceil(countDays(days) / most);
  return Array.from({ length: Math.ceil(countDays(days) / width) }, (_, index) => {
    const [from, last] = [addDays(days.from, index * width), addDays(days.from, (index + 1) * width - 1)];
    const to = last < days.to ? last : days.to;
    const within = trend.filter(({ day }) => from <= day && day <= to);
    return { from, to, clicks: within.reduce((sum, { clicks }) => sum + clicks, 0) };
  });
}

export function Sparkline({ trend, days }: { trend: Trend; days: Days }): ReactNode {
  const bars = clicksOverTime(trend, days, MOST_BARS);
  const highest = Math.max(1, ...bars.map(({ clicks }) => clicks));
  const lastDay = trend.at(-1)?.day;
  return (
    <span
      role="img"
      aria-label={`Trend: last seen ${lastDay ? formatDay(lastDay) : 'earlier'}`}
      className={classes.sparkline}
    >
      {bars.map(({ from, clicks }) => (
        <span key={from} data-none={clicks === 0 || undefined} style={{ height: `${(100 * clicks) / highest}%` }} />
      ))}
    </span>
  );
}
