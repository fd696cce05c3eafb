import { Card, Menu } from '@mantine/core';
import { IconLayoutDashboard, IconPencil } from '@tabler/icons-react';
import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { client, isProblem, unwrap } from '../../api/client.js';
import { CsvButton } from '../../sharing/csv-button.js';
import { ShareButton } from '../../sharing/share-button.js';
import { useHasRole, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { EmptyState, ErrorState, Loaded, NotFound } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { AddButton } from '../items/add-button.js';
import { BackLink } from '../items/back-link.js';
import { ItemMenu } from '../items/item-menu.js';
import { lazyDialog } from '../shared/lazy-dialog.js';
import { RangePicker } from '../shared/range-picker.js';
import { useRange } from '../shared/range.js';
import { DashboardDialog } from './dashboard-dialog.js';
import { DashboardView } from './dashboard-view.js';
import { DASHBOARD, type Dashboard, useArrangement, useDashboard, useFigures } from './use-dashboard.js';
import { WidgetMenu } from './widget-menu.js';
import type { Widget } from './widgets/widget-data.js';

const WidgetEditor = lazyDialog(async () => (await import('./editor/widget-editor.js')).WidgetEditor);

const route = getRouteApi('/app/projects/$projectId/dashboards/$dashboardId');

export function DashboardPage(): ReactNode {
  const dashboard = useDashboard(route.useParams());
  if (isProblem(dashboard.error, 'not_found')) return <NotFound what="dashboard" />;
  return <Loaded query={dashboard}>{(data) => <LoadedDashboard key={data.id} dashboard={data} />}</Loaded>;
}

function LoadedDashboard({ dashboard }: { dashboard: Dashboard }): ReactNode {
  const path = route.useParams();
  const navigate = route.useNavigate();
  const { timezone } = useProject();
  const mayEdit = useHasRole('editor');
  const [range] = useRange();
  const [editing, setEditing] = useState<'dashboard' | { widget?: Widget }>();
  const close = (): void => setEditing(undefined);

  const { widgets, arrange } = useArrangement(path, dashboard.widgets);
  const figures = useFigures(path, range, widgets);

  async function remove(): Promise<void> {
    await unwrap(client.DELETE(DASHBOARD, { params: { path } }));
    await navigate({ to: '/projects/$projectId/dashboards', params: path });
  }

  return (
    <>
      <BackLink to="dashboards" />
      <PageHeading title={dashboard.name} description={dashboard.description}>
        <RangePicker timezone={timezone} />
        <CsvButton
          title={dashboard.name}
          load={(csv) => client.GET(`${DASHBOARD}/data`, { params: { path, query: range }, ...csv })}
        />
        <ShareButton dashboard={dashboard} />
        <AddButton onClick={() => setEditing({})}>Add widget</AddButton>
        <ItemMenu
          kind="dashboard"
          id={dashboard.id}
          name={dashboard.name}
          consequence={`It goes with its ${counted(widgets.length, 'widget')}. Funnels and figures stay.`}
          onDelete={remove}
        >
          <Menu.Item leftSection={<IconPencil size={16} aria-hidden />} onClick={() => setEditing('dashboard')}>
            Edit
          </Menu.Item>
        </ItemMenu>
      </PageHeading>
      {widgets.length === 0 ? (
        <Card>
          <EmptyState
            icon={IconLayoutDashboard}
            title="No widgets yet"
            description="A widget shows figures, a funnel, journeys or click problems."
          />
        </Card>
      ) : figures.error && !figures.data ? (
        <ErrorState error={figures.error} onRetry={figures.refetch} />
      ) : (
        <DashboardView
          widgets={widgets}
          data={figures.data?.widgets}
          timezone={timezone}
          busy={figures.isPlaceholderData}
          onArrange={mayEdit ? arrange : undefined}
          menuOf={(widget) => <WidgetMenu path={path} widget={widget} onEdit={() => setEditing({ widget })} />}
        />
      )}
      {editing === 'dashboard' && <DashboardDialog dashboard={dashboard} onSaved={close} onClose={close} />}

      {typeof editing === 'object' && <WidgetEditor path={path} widget={editing.widget} onClose={close} />}
    </>
  );
}
