import { List, Progress, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays, type Days } from '../../analytics/shared/days.js';
import { formatDays } from '../../analytics/shared/formats.js';
import { formatMetric, METRIC_LABELS } from '../../analytics/shared/metrics.js';
import { counted } from '../../ui/words.js';
import type { Import } from './imports.js';

const MOST_SPANS = 6;

/** Days that follow one another are named as one span. */
function inWords(days: string[]): string {
  const spans: Days[] = [];
  for (const day of days) {
    const last = spans.at(-1);
    if (last && addDays(last.to, 1) === day) last.to = day;
    else spans.push({ from: day, to: day });
  }
  return spans.slice(0, MOST_SPANS).map(formatDays).join('; ') + (spans.length > MOST_SPANS ? '; and others' : '');
}

export const describeDays = ({ days, from, to }: Import): string =>
  from && to ? `${counted(days, 'day')}: ${formatDays({ from, to })}` : 'No new days';

export function ImportTotals({ totals }: Import): ReactNode {
  return (
    <SimpleGrid component="dl" cols={3} m={0} maw="30rem">
      {(['visitors', 'pageviews', 'events'] as const).map((metric) => (
        <div key={metric}>
          <Text component="dt" size="sm" c="dimmed">
            {METRIC_LABELS[metric]}
          </Text>
          <Text component="dd" size="xl" fw={650} m={0}>
            {formatMetric(metric, totals[metric])}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}

export function LeftOut({ skippedDays, notes }: Import): ReactNode {
  const skipped = `Left out: ${counted(skippedDays.length, 'day')} on which the project already has data`;
  const lines = skippedDays.length > 0 ? [`${skipped} (${inWords(skippedDays)}).`, ...notes] : notes;
  if (lines.length === 0) return null;
  return (
    <List size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
      {lines.map((line) => (
        <List.Item key={line}>{line}</List.Item>
      ))}
    </List>
  );
}

/** Without `progress`, it shows that something goes on whose end is not known. */
export function ImportProgress({ label, progress }: { label: string; progress?: number }): ReactNode {
  const percent = Math.round(100 * (progress ?? 1));
  return (
    <Stack gap={6} role="status">
      <Text size="sm">{progress === undefined ? `${label}…` : `${label}: ${percent}%`}</Text>
      <Progress value={percent} animated={progress === undefined} aria-label={label} />
    </Stack>
  );
}
