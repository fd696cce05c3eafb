import type { ReactNode } from 'react';
import { PageHeading } from '../../ui/page-heading.js';
import { RangePicker } from '../shared/range-picker.js';
import { BreakdownPanel } from './breakdown-panel.js';
import { BREAKDOWNS, REVENUE } from './breakdowns.js';
import { EventsPanel } from './events-panel.js';
import { AddFilterButton, FilterChips } from './filter-bar.js';
import { LiveVisitors } from './live-visitors.js';
import { OverviewContext, type OverviewSetup } from './overview-context.js';
import classes from './overview.module.css';
import { currenciesOf } from './revenue.js';
import { useTotals } from './totals.js';
import { TrafficCard } from './traffic-card.js';

interface Props extends OverviewSetup {
  title: string;
  /** More controls beside the title. */
  actions?: ReactNode;
  /** Shown above the figures. */
  children?: ReactNode;
}

/** The whole overview, from any source. It needs no session, and reads its range and filters from the URL. */
export function Overview({ title, actions, children, ...setup }: Props): ReactNode {
  return (
    <OverviewContext value={setup}>
      <PageHeading title={title}>
        <LiveVisitors />
        <AddFilterButton />
        <RangePicker timezone={setup.source.timezone} />
        {actions}
      </PageHeading>
      {children}
      <FilterChips />
      <TrafficCard />
      <div className={classes.panels}>
        {BREAKDOWNS.map((breakdown) => (
          <BreakdownPanel key={breakdown.title} {...breakdown} />
        ))}
        <EventsPanel />
        <RevenuePanel />
      </div>
    </OverviewContext>
  );
}

function RevenuePanel(): ReactNode {
  return currenciesOf(useTotals().data?.rows ?? []).length > 0 && <BreakdownPanel {...REVENUE} />;
}
