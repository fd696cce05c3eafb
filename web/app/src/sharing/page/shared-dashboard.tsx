import { IconLayoutDashboard } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { DashboardView } from '../../analytics/dashboards/dashboard-view.js';
import { RangePicker } from '../../analytics/shared/range-picker.js';
import { useRange } from '../../analytics/shared/range.js';
import { api } from '../../api/client.js';
import { PageHeading } from '../../ui/page-heading.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import type { SharedProps } from './share-access.js';

/** So that a dashboard on a wall stays current, and goes dark when its link is revoked. */
const READ_EVERY = 60_000;

export function SharedDashboard({ header, page: { projectName, timezone } }: SharedProps): ReactNode {
  const [range] = useRange();
  const dashboard = api.useQuery(
    'get',
    '/api/share/dashboard',
    { params: { header, query: range } },
    { placeholderData: keepPreviousData, refetchInterval: READ_EVERY },
  );
  return (
    <>
      <PageHeading title={dashboard.data?.name ?? projectName} description={dashboard.data?.description}>
        <RangePicker timezone={timezone} />
      </PageHeading>
      <Loaded query={dashboard}>
        {({ widgets }) =>
          widgets.length === 0 ? (
            <EmptyState icon={IconLayoutDashboard} title="No widgets yet" />
          ) : (
            <DashboardView widgets={widgets} data={widgets} timezone={timezone} busy={dashboard.isPlaceholderData} />
          )
        }
      </Loaded>
    </>
  );
}
