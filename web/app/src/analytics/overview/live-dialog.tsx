import { Group, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client.js';
import { Dialog } from '../../ui/dialog.js';
import { counted } from '../../ui/words.js';
import { dimensionLabel, valueLabel } from '../shared/dimensions.js';
import { describeBucket, formatNumber } from '../shared/formats.js';
import { Notes } from '../shared/marks.js';
import { RankedList } from '../shared/ranked-list.js';
import { TimeSeries } from '../shared/time-series.js';
import { useOverview } from './overview-context.js';

interface Props {
  live: Schemas['RealtimeDto'];
  timezone: string;
  onClose: () => void;
}

export function LiveDialog({ live, timezone, onClose }: Props): ReactNode {
  const { liveActions } = useOverview();
  const lists = { path: live.pages, source: live.sources, country: live.countries };
  return (
    <Dialog title="The last 30 minutes" onClose={onClose} size="54rem">
      <Group justify="space-between" wrap="nowrap" mb="sm">
        <Text size="sm" c="dimmed">
          {counted(live.visitors, 'visitor')}, {counted(live.pageviews, 'page view')}, {counted(live.clicks, 'click')}{' '}
          and {counted(live.events, 'event')}, whatever the filters.
        </Text>
        {liveActions}
      </Group>
      <TimeSeries
        label="Visitors by minute"
        kind="bar"
        height={170}
        buckets={live.minutes.map(({ minute }) => describeBucket(minute, 'hour', timezone))}
        series={[{ name: 'Visitors', values: live.minutes.map(({ visitors }) => visitors) }]}
      />
      {live.visitors > 0 && (
        <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xl" verticalSpacing="md" mt="lg" style={{ alignItems: 'start' }}>
          {Object.entries(lists).map(([dimension, rows]) => (
            <RankedList
              key={dimension}
              heading={dimensionLabel(dimension)}
              columns={['Visitors']}
              rows={rows.map((row) => ({
                key: JSON.stringify(row[dimension]),
                label: valueLabel(dimension, row[dimension] as string | null),
                size: Number(row.visitors),
                figures: [formatNumber(Number(row.visitors))],
              }))}
            />
          ))}
        </SimpleGrid>
      )}
      <Notes notes={live.notes} />
    </Dialog>
  );
}
