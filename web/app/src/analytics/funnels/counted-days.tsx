import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { counted } from '../../ui/words.js';
import { addDays, countDays } from '../shared/days.js';
import { formatDays } from '../shared/formats.js';
import type { FunnelReport } from './funnels.js';
import classes from './funnels.module.css';

function stretchesOf(days: string[]): { from: string; to: string; length: number }[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (const day of days) {
    const last = stretches.at(-1);
    if (last && addDays(last.to, 1) === day) Object.assign(last, { to: day, length: last.length + 1 });
    else stretches.push({ from: day, to: day, length: 1 });
  }
  return stretches;
}

export function countedInWords({ countedDays, missingDays }: FunnelReport): string {
  const days = counted(countedDays + missingDays.length, 'day');
  return `Counted on ${missingDays.length > 0 ? `${countedDays} of ${days}` : days}`;
}

/** The range as a strip, on which the days without a count are grey. */
export function CountedDays({ report }: { report: FunnelReport }): ReactNode {
  const { from, countedDays, missingDays } = report;
  const total = countedDays + missingDays.length;
  const missing = stretchesOf(missingDays);
  return (
    <Group gap="4px 10px">
      {missing.length > 0 && (
        <span className={classes.days} aria-hidden>
          {missing.map((stretch) => (
            <span
              key={stretch.from}
              style={{
                left: `${(100 * (countDays({ from, to: stretch.from }) - 1)) / total}%`,
                width: `${(100 * stretch.length) / total}%`,
              }}
            />
          ))}
        </span>
      )}
      <Text size="xs" c="dimmed" flex="1 1 14rem">
        {countedInWords(report)}.{missing.length > 0 && ` Unknown, not zero: ${missing.map(formatDays).join('; ')}.`}
      </Text>
    </Group>
  );
}
