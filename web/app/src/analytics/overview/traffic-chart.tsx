import type { ReactNode } from 'react';
import { addDays, dayIn, type Days } from '../shared/days.js';
import { describeBucket, formatCompact, formatMoney, type TimeUnit } from '../shared/formats.js';
import { formatMetric, isRatio, mayBeInexact, type Metric, METRIC_LABELS, type Row } from '../shared/metrics.js';
import { useRange } from '../shared/range.js';
import type { Report } from '../shared/report-source.js';
import { isBeforeCounting, untilNow } from '../shared/series.js';
import { type Series, TimeSeries } from '../shared/time-series.js';
import { useAnnotations } from './annotations.js';
import { isExact, useOverview } from './overview-context.js';
import { amountIn, currenciesOf } from './revenue.js';

export const CHART_HEIGHT = 270;

/** One series for the metric, or one for each currency. */
function seriesOf(rows: Row[], metric: Metric, period: { upperBounds?: boolean }, currencies: string[]): Series[] {
  if (metric === 'revenue') {
    return currencies.map((currency) => ({
      name: currency,
      values: rows.map((row) => (row.revenue === null ? null : Number(amountIn(currency, row)))),
      format: (amount) => formatMoney(amount, currency),
    }));
  }
  const mark = isExact(period, metric) || !mayBeInexact(metric) ? '' : isRatio(metric) ? '≈ ' : '≤ ';
  const values = rows.map((row) => row[metric] as number | null);
  return [{ name: METRIC_LABELS[metric], values, format: (value) => mark + formatMetric(metric, value) }];
}

export function TrafficChart({ report }: { report: Report }): ReactNode {
  const { timezone } = useOverview().source;
  const [, setRange] = useRange();
  const [metric] = report.question.metrics as [Metric];
  const [unit] = report.question.groupBy as [TimeUnit];
  const rows = untilNow(report.rows, metric);
  const describe = (row: Row): { label: string; tick: string } => describeBucket(row[unit] as string, unit, timezone);

  const currencies = currenciesOf(rows);
  const drawn = (shown: Row[], period: Pick<Report, 'upperBounds' | 'firstDay'>): Series[] => {
    const isBlank = shown.map((row) => isBeforeCounting(row[unit] as string, unit, period.firstDay, timezone));
    return seriesOf(shown, metric, period, currencies).map((one) => ({
      ...one,
      values: one.values.map((value, index) => (isBlank[index] ? null : value)),
    }));
  };
  const series = drawn(rows, report);
  if (report.previous && series.length === 1) {
    const before = report.previous.rows.slice(0, rows.length);
    const labels = before.map((row) => describe(row).label);
    const earlier = drawn(before, report.previous);
    series.push(...earlier.map((one) => ({ ...one, name: 'Before', labels, muted: true })));
  }

  const firstDays = rows.map((row) => (unit === 'hour' ? dayIn(timezone, row.hour as string) : (row[unit] as string)));
  const daysAt = (index: number): Days => {
    const [first = report.from, next] = firstDays.slice(index, index + 2);
    return { from: first < report.from ? report.from : first, to: next ? addDays(next, -1) : report.to };
  };
  const annotations = useAnnotations(report, firstDays);

  return (
    <>
      <TimeSeries
        label={`${METRIC_LABELS[metric]} by ${unit}`}
        height={CHART_HEIGHT}
        buckets={rows.map(describe)}
        series={series}
        formatTick={isRatio(metric) ? (tick) => formatMetric(metric, tick) : formatCompact}
        smallestStep={metric.endsWith('Rate') ? 0.01 : 1}
        unfinished={report.to === dayIn(timezone)}
        markerAt={annotations.markerAt}
        detailsAt={annotations.detailsAt}
        onSelect={unit === 'hour' ? undefined : (index) => setRange(daysAt(index))}
      />
      {annotations.dialog}
    </>
  );
}
