import type { ReactNode } from 'react';
import { Change } from '../shared/change.js';
import { dayIn } from '../shared/days.js';
import { Figure } from '../shared/figure.js';
import { formatDays } from '../shared/formats.js';
import { type Metric, METRIC_LABELS, type Row } from '../shared/metrics.js';
import type { Report } from '../shared/report-source.js';
import { isGoal, useFilters } from './filters.js';
import { isExact, useOverview, useReport } from './overview-context.js';
import classes from './overview.module.css';
import { amountIn, currenciesOf, OtherCurrencies } from './revenue.js';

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

/** Revenue shows only where there is or was some. */
export function shownMetrics({ question, rows, previous }: Report): Metric[] {
  const hasRevenue = currenciesOf([...rows, ...(previous?.rows ?? [])]).length > 0;
  return question.metrics.filter((metric) => metric !== 'revenue' || hasRevenue);
}

interface Props {
  report: Report;
  charted: Metric;
  onChart: (metric: Metric) => void;
}

export function Totals({ report, charted, onChart }: Props): ReactNode {
  const { rows, previous } = report;
  // A part of today against the whole of yesterday would always read as a fall.
  const isUnfair = report.from === dayIn(useOverview().source.timezone) && !previous?.lastHour;
  const currencies = currenciesOf(rows);
  const currency = currencies[0] ?? currenciesOf(previous?.rows ?? [])[0] ?? '';
  const inOneCurrency = (row: Row | undefined): Row =>
    row?.revenue === null ? row : { ...row, revenue: { [currency]: amountIn(currency, row) } };
  const [now, before] = [inOneCurrency(rows[0]), inOneCurrency(previous?.rows[0])];
  const sizeOf = (row: Row | undefined, metric: Metric): number | null => {
    const value = metric === 'revenue' && row?.revenue !== null ? amountIn(currency, row) : row?.[metric];
    return value === null || value === undefined ? null : Number(value);
  };

  return (
    <div role="group" aria-label="Totals" className={classes.totals}>
      {shownMetrics(report).map((metric) => (
        <button key={metric} type="button" aria-pressed={metric === charted} onClick={() => onChart(metric)}>
          <span>{METRIC_LABELS[metric]}</span>{' '}
          <b>
            <Figure metric={metric} row={now} exact={isExact(report, metric)} />
          </b>{' '}
          {previous && sizeOf(before, metric) !== null && (
            <small title={formatDays(previous)}>
              {!isUnfair && (
                <Change
                  now={sizeOf(now, metric)}
                  before={sizeOf(before, metric)}
                  lowerIsBetter={metric === 'bounceRate'}
                />
              )}{' '}
              <span>
                from <Figure metric={metric} row={before} exact={isExact(previous, metric)} />
              </span>
            </small>
          )}
          {metric === 'revenue' && currencies.length > 1 && (
            <small>
              and <OtherCurrencies row={rows[0]} besides={currency} />
            </small>
          )}
        </button>
      ))}
    </div>
  );
}
