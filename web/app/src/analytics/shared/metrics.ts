import { formatDuration, formatNumber, formatPercent, formatRevenue, NO_FIGURE, type Revenue } from './formats.js';

export const METRIC_LABELS = {
  visitors: 'Visitors',
  visits: 'Visits',
  pageviews: 'Page views',
  bounceRate: 'Bounce rate',
  visitSeconds: 'Visit duration',
  clicks: 'Clicks',
  events: 'Events',
  revenue: 'Revenue',
  conversionRate: 'Conversion',
};
export type Metric = keyof typeof METRIC_LABELS;

/** A row of a report: its dimensions and metrics. */
export type Row = Record<string, string | number | Revenue | null | undefined>;

export function formatMetric(metric: Metric, value: Row[string]): string {
  if (value === null || value === undefined) return NO_FIGURE;
  if (typeof value === 'object') return formatRevenue(value);
  if (metric === 'bounceRate') return `${Math.round(Number(value) * 100)}%`;
  if (metric === 'conversionRate') return formatPercent(Number(value));
  return metric === 'visitSeconds' ? formatDuration(Number(value)) : formatNumber(Number(value));
}

/** Whether an inexact report may overstate it. Counts of events are always exact. */
export const mayBeInexact = (metric: Metric): boolean => !['clicks', 'events', 'revenue'].includes(metric);

/** Whether it divides two figures, so that an inexact one may err either way. */
export const isRatio = (metric: Metric): boolean => ['bounceRate', 'visitSeconds', 'conversionRate'].includes(metric);
