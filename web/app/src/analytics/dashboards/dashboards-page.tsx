import { Card, Text } from '@mantine/core';
import { IconLayoutDashboard } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { allPages, api, client, type Schemas } from '../../api/client.js';
import { inProject, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { EmptyState, Loaded, LoadingState } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { AddButton } from '../items/add-button.js';
import { ItemCard, ItemCards } from '../items/item-cards.js';
import { useCardQuery } from '../items/use-card-query.js';
import { DashboardDialog } from './dashboard-dialog.js';
import { Miniature } from './grid/miniature.js';
import { DASHBOARD } from './use-dashboard.js';

const DASHBOARD_PAGE = '/projects/$projectId/dashboards/$dashboardId';

export function DashboardsPage(): ReactNode {
  const project = useProject();
  const navigate = useNavigate();
  const [isAdding, setAdding] = useState(false);
  const dashboards = useQuery({
    queryKey: ['dashboards', project.id],
    staleTime: 0,
    queryFn: () =>
      allPages((query) =>
        client.GET('/api/projects/{projectId}/dashboards', { params: { ...inProject(project), query } }),
      ),
  });
  return (
    <>
      <PageHeading title="Dashboards" description="The figures that you come back to, side by side.">
        <AddButton onClick={() => setAdding(true)}>New dashboard</AddButton>
      </PageHeading>
      <Loaded query={dashboards} loading={<LoadingState rows={2} height={160} />}>
        {(items) =>
          items.length === 0 ? (
            <Card>
              <EmptyState
                icon={IconLayoutDashboard}
                title="No dashboards yet"
                description="A dashboard holds charts, funnels, journeys and click problems. An assistant can build one too."
              />
            </Card>
          ) : (
            <ItemCards label="Dashboards">
              {items.map((dashboard) => (
                <DashboardCard key={dashboard.id} dashboard={dashboard} isListed={!dashboards.isFetching} />
              ))}
            </ItemCards>
          )
        }
      </Loaded>
      {isAdding && (
        <DashboardDialog
          onClose={() => setAdding(false)}
          onSaved={({ id }) => navigate({ to: DASHBOARD_PAGE, params: { projectId: project.id, dashboardId: id } })}
        />
      )}
    </>
  );
}

interface CardProps {
  dashboard: Schemas['DashboardDto'];
  isListed: boolean;
}

function DashboardCard({ dashboard: { id, name, description }, isListed }: CardProps): ReactNode {
  const path = { projectId: useProject().id, dashboardId: id };
  const { ref, options } = useCardQuery(isListed);
  const widgets = api.useQuery('get', DASHBOARD, { params: { path } }, options).data?.widgets;
  return (
    <ItemCard
      ref={ref}
      link={
        <Link to={DASHBOARD_PAGE} params={path}>
          {name}
        </Link>
      }
    >
      <Text size="sm" c="dimmed" lineClamp={2} mih="1lh" mb="auto">
        {[widgets && counted(widgets.length, 'widget'), description].filter(Boolean).join(' · ')}
      </Text>
      <Miniature widgets={widgets ?? []} />
    </ItemCard>
  );
}
