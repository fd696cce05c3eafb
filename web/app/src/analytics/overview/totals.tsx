import type { ReactNode } from 'react';
import { Change } from '../shared/change.js';
import { Figure } from '../shared/figure.js';
import { byAmount, formatDays, type Revenue } from '../shared/formats.js';
import { formatMetric, type Metric, METRIC_LABELS, type Row } from '../shared/metrics.js';
import type { Report } from '../shared/report-source.js';
import { isGoal, useFilters } from './filters.js';
import { useReport } from './overview-context.js';
import classes from './overview.module.css';

const TRAFFIC: Metric[] = ['visitors', 'visits', 'pageviews', 'bounceRate', 'visitSeconds'];

/** Under a feature or an event, how often it happened and how many did it matter more than bounces. */
function metricsUnder(fields: string[]): Metric[] {
  if (!fields.some(isGoal)) return TRAFFIC;
  return ['visitors', 'visits', fields.includes('rule') ? 'clicks' : 'events', 'conversionRate', 'visitSeconds'];
}

export function useTotals(): ReturnType<typeof useReport> {
  const [filters] = useFilters();
  return useReport({ metrics: [...metricsUnder(filters.map(({ field }) => field)), 'revenue'], compare: true });
}

const revenueOf = (row: Row | undefined): Revenue => (row?.revenue ?? {}) as Revenue;

/** Revenue shows only where there is or was some. */
export function shownMetrics({ question, rows, previous }: Report): Metric[] {
  const hasRevenue = Object.keys({ ...revenueOf(rows[0]), ...revenueOf(previous?.rows[0]) }).length > 0;
  return question.metrics.filter((metric) => metric !== 'revenue' || hasRevenue);
}

interface Props {
  report: Report;
  charted: Metric;
  onChart: (metric: Metric) => void;
}

export function Totals({ report, charted, onChart }: Props): ReactNode {
  const { rows, previous, exact } = report;
  // Currencies cannot be added up, so the tile compares the largest and lists the others.
  const amounts = byAmount(revenueOf(rows[0]));
  const [currency = 'USD'] = amounts[0] ?? byAmount(revenueOf(previous?.rows[0]))[0] ?? [];
  const inOneCurrency = (row: Row | undefined): Row | undefined =>
    row && { ...row, revenue: { [currency]: revenueOf(row)[currency] ?? '0' } };
  const [now, before] = [inOneCurrency(rows[0]), inOneCurrency(previous?.rows[0])];
  const sizeOf = (row: Row | undefined, metric: Metric): number | null => {
    const value = metric === 'revenue' ? revenueOf(row)[currency] : row?.[metric];
    return value === null || value === undefined ? null : Number(value);
  };

  return (
    <div role="group" aria-label="Totals" className={classes.totals}>
      {shownMetrics(report).map((metric) => (
        <button key={metric} type="button" aria-pressed={metric === charted} onClick={() => onChart(metric)}>
          <span>{METRIC_LABELS[metric]}</span>{' '}
          <b>
            <Figure metric={metric} row={now} exact={exact} />
          </b>{' '}
          {metric === 'revenue' && amounts.length > 1 && (
            <small>+ {formatMetric(metric, Object.fromEntries(amounts.slice(1)))} </small>
          )}
          {previous && sizeOf(before, metric) !== null && (
            <small title={formatDays(previous)}>
              <Change
                now={sizeOf(now, metric)}
                before={sizeOf(before, metric)}
                lowerIsBetter={metric === 'bounceRate'}
              />{' '}
              <span>
                from <Figure metric={metric} row={before} exact={previous.exact} />
              </span>
            </small>
          )}
        </button>
      ))}
    </div>
  );
}
