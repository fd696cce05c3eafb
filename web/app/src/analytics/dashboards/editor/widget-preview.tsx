import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { client, describeError, type Schemas, unwrap } from '../../../api/client.js';
import { useProject } from '../../../shell/project.js';
import { EmptyState } from '../../../ui/states.js';
import { Panel } from '../../shared/panel.js';
import { type Range, useRange } from '../../shared/range.js';
import { TIME_UNITS } from '../widgets/stats.js';
import { WidgetCard } from '../widgets/widget-card.js';
import type { WidgetData, WidgetQuery } from '../widgets/widget-data.js';
import { whatIsMissing } from './draft.js';

/** As many as a dashboard's data has. */
const RANKED_ROWS = 10;

/** A draft is on no dashboard yet, so it asks its report's own route. */
async function fetchData(projectId: string, query: WidgetQuery, range: Range): Promise<WidgetData> {
  const path = { projectId, funnelId: query.funnelId ?? '' };
  const params = { path, query: range };
  switch (query.type) {
    case 'stats': {
      const { metrics, groupBy, filters } = query;
      const limit = groupBy?.some((dimension) => TIME_UNITS.includes(dimension)) ? undefined : RANKED_ROWS;
      const body = { ...range, metrics, groupBy, filters, limit } as Schemas['QueryDto'];
      return { stats: await unwrap(client.POST('/api/projects/{projectId}/query', { params: { path }, body })) };
    }
    case 'funnel':
      return { funnel: await unwrap(client.GET('/api/projects/{projectId}/funnels/{funnelId}/report', { params })) };
    case 'journeys': {
      const fromStart = { path, query: { ...range, start: query.start, limit: RANKED_ROWS } };
      return { journeys: await unwrap(client.GET('/api/projects/{projectId}/journeys', { params: fromStart })) };
    }
    case 'clickProblems': {
      const open = { path, query: { ...range, status: 'open' as const, limit: RANKED_ROWS } };
      return { clickProblems: await unwrap(client.GET('/api/projects/{projectId}/click-problems', { params: open })) };
    }
  }
}

export function WidgetPreview({ title, query: typed }: { title: string; query: WidgetQuery }): ReactNode {
  const { id, timezone } = useProject();
  const [range] = useRange();
  const [query] = useDebouncedValue(typed, 250);
  const missing = whatIsMissing(query);
  const { data, error } = useQuery({
    queryKey: ['widget preview', id, { ...query, chart: undefined }, range],
    queryFn: () => fetchData(id, query, range),
    enabled: !missing,
  });
  if (missing) {
    return (
      <Panel title={title}>
        <EmptyState title={missing} />
      </Panel>
    );
  }
  const shown = error ? { error: { detail: describeError(error) } } : data;
  return <WidgetCard title={title} query={query} data={shown} timezone={timezone} />;
}
