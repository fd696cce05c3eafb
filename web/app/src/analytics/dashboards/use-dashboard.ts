import {
  keepPreviousData,
  useQuery,
  useMutation,
  useMutationState,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import { api, client, type Problem, type Schemas, unwrap } from '../../api/client.js';
import { notifyError } from '../../ui/toasts.js';
import type { Range } from '../shared/range.js';
import type { Place } from './grid/places.js';
import type { Widget } from './widgets/widget-data.js';

export const DASHBOARD = '/api/projects/{projectId}/dashboards/{dashboardId}';

export type Dashboard = Schemas['DashboardDetailsDto'];

export interface DashboardPath {
  projectId: string;
  dashboardId: string;
}

export function useDashboard(path: DashboardPath): UseQueryResult<Dashboard, Problem> {
  return api.useQuery('get', DASHBOARD, { params: { path } });
}

export function useFigures(
  path: DashboardPath,
  range: Range,
  widgets: Widget[],
): UseQueryResult<Schemas['DashboardDataDto']> {
  return useQuery({
    // With the queries in the key, a widget that someone else added or edited gets its figures as soon as it shows.
    queryKey: ['dashboard figures', path, range, widgets.map(({ id, query }) => [id, query])],
    queryFn: ({ signal }) => unwrap(client.GET(`${DASHBOARD}/data`, { params: { path, query: range }, signal })),
    placeholderData: keepPreviousData,
  });
}

/** Stores moves one after another. `widgets` has those under way in it, and loses one that is refused. */
export function useArrangement(
  path: DashboardPath,
  stored: Widget[],
): { widgets: Widget[]; arrange: (places: Place[]) => void } {
  const queryClient = useQueryClient();
  const mutationKey = ['arrange', path.dashboardId];
  const { mutate } = useMutation({
    mutationKey,
    scope: { id: path.dashboardId },
    meta: { skipRefresh: true },
    mutationFn: (places: Place[]) => {
      const widgets = places.map(({ i, ...layout }) => ({ widgetId: i, ...layout }));
      return unwrap(client.PUT(`${DASHBOARD}/layout`, { params: { path }, body: { widgets } }));
    },
    onError: notifyError,
    onSettled: () => queryClient.invalidateQueries({ queryKey: ['get', DASHBOARD] }),
  });

  const underWay = useMutationState({
    filters: { mutationKey, status: 'pending' },
    select: ({ state }) => state.variables as Place[],
  });
  const layouts = new Map(underWay.flat().map(({ i, ...layout }) => [i, layout]));
  const widgets = stored.map((widget) => ({ ...widget, layout: layouts.get(widget.id) ?? widget.layout }));
  return { widgets, arrange: mutate };
}
