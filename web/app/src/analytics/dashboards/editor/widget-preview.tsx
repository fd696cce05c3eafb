import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { client, describeError, unwrap } from '../../../api/client.js';
import { inProject, useProject } from '../../../shell/project.js';
import { EmptyState } from '../../../ui/states.js';
import { Panel } from '../../shared/panel.js';
import { useRange } from '../../shared/range.js';
import { WidgetCard } from '../widgets/widget-card.js';
import type { WidgetQuery } from '../widgets/widget-data.js';
import { whatIsMissing } from './draft.js';

export function WidgetPreview({ title, query: typed }: { title: string; query: WidgetQuery }): ReactNode {
  const { id, timezone } = useProject();
  const [range] = useRange();
  const [query] = useDebouncedValue(typed, 250);
  const missing = whatIsMissing(query);
  const { data, error } = useQuery({
    queryKey: ['widget preview', id, { ...query, chart: undefined }, range],
    queryFn: () =>
      unwrap(
        client.POST('/api/projects/{projectId}/widgets/preview', {
          params: inProject({ id }),
          body: { ...range, query },
        }),
      ),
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
