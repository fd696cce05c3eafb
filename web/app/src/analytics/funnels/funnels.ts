import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { allPages, client, type Schemas, unwrap } from '../../api/client.js';
import type { paths } from '../../api/schema.generated.js';
import { inProject, useProject } from '../../shell/project.js';
import type { CardQuery } from '../items/use-card-query.js';

export type Funnel = Schemas['FunnelDto'];
export type FunnelReport = Schemas['FunnelReportDto'];

const REPORT = '/api/projects/{projectId}/funnels/{funnelId}/report';
type ReportQuery = NonNullable<paths[typeof REPORT]['get']['parameters']['query']>;
export type Split = NonNullable<ReportQuery['groupBy']>;

export function useFunnels(): UseQueryResult<Funnel[]> {
  const project = useProject();
  return useQuery({
    queryKey: ['funnels', project.id],
    staleTime: 0,
    queryFn: () =>
      allPages((query) =>
        client.GET('/api/projects/{projectId}/funnels', { params: { ...inProject(project), query } }),
      ),
  });
}

export function useFunnelReport(
  funnelId: string,
  query: ReportQuery,
  options?: CardQuery,
): UseQueryResult<FunnelReport> {
  const params = { path: { projectId: useProject().id, funnelId }, query };
  return useQuery({
    queryKey: ['funnel report', params],
    queryFn: ({ signal }) => unwrap(client.GET(REPORT, { params, signal })),
    placeholderData: keepPreviousData,
    ...options,
  });
}
