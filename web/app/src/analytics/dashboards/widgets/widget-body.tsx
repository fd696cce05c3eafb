import { Stack } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState, LoadingState } from '../../../ui/states.js';
import { CountedDays } from '../../funnels/counted-days.js';
import { DropOffChart } from '../../funnels/drop-off-chart.js';
import { JourneyList } from '../../journeys/journey-list.js';
import { ProblemList } from '../../problems/problem-list.js';
import { Notes } from '../../shared/marks.js';
import { answers, statsOf } from './stats.js';
import { StatsView } from './stats-view.js';
import type { WidgetData, WidgetQuery } from './widget-data.js';

interface Props {
  query: WidgetQuery;
  /** Nothing while it loads. */
  data: WidgetData | undefined;
  timezone: string;
}

export function WidgetBody({ query, data = {}, timezone }: Props): ReactNode {
  const { stats, funnel, journeys, clickProblems, error } = data;
  if (error) {
    return (
      <EmptyState icon={IconAlertTriangle} color="yellow" title="This cannot be shown" description={error.detail} />
    );
  }
  if (stats && answers(stats, query)) return <StatsView stats={statsOf(query, stats, timezone)} />;
  if (funnel) {
    return (
      <Stack gap="sm">
        <DropOffChart report={funnel} />
        {funnel.countedDays > 0 && funnel.missingDays.length > 0 && <CountedDays report={funnel} />}
      </Stack>
    );
  }
  if (journeys) {
    return (
      <div>
        <JourneyList journeys={journeys.items} totalVisits={journeys.totalVisits} />
        <Notes notes={journeys.notes} />
      </div>
    );
  }
  if (clickProblems) {
    return (
      <div>
        <ProblemList report={clickProblems} />
        <Notes notes={clickProblems.notes} />
      </div>
    );
  }
  return <LoadingState rows={3} height={28} />;
}
