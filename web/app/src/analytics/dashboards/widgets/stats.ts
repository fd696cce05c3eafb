import type { Schemas } from '../../../api/client.js';
import { valueLabel } from '../../shared/dimensions.js';
import { describeBucket, type TimeUnit } from '../../shared/formats.js';
import type { Metric, Row } from '../../shared/metrics.js';
import type { WidgetQuery } from './widget-data.js';

type Report = Schemas['QueryResultDto'];

export const TIME_UNITS: string[] = ['hour', 'day', 'week', 'month'];

/** A report with what was asked of it. */
export interface Stats extends Report {
  metrics: Metric[];
  groupBy: string[];
  chart: WidgetQuery['chart'];
  timezone: string;
}

export const statsOf = ({ metrics, groupBy = [], chart }: WidgetQuery, report: Report, timezone: string): Stats => ({
  ...report,
  metrics: metrics as Metric[],
  groupBy,
  chart,
  timezone,
});

/** Just after an edit, a widget and its figures may be of different moments. */
export const answers = ({ rows: [row] }: Report, { metrics, groupBy = [] }: WidgetQuery): boolean =>
  !!metrics && (!row || [...metrics, ...groupBy].every((field) => field in row));

export function labelOfRow(row: Row, dimensions: string[], { ruleNames, timezone }: Stats): string {
  const labels = dimensions.map((dimension) => {
    const value = row[dimension] as string | null;
    if (value === null || !TIME_UNITS.includes(dimension)) return valueLabel(dimension, value, ruleNames);
    return describeBucket(value, dimension as TimeUnit, timezone).label;
  });
  return labels.join(' · ');
}

/** One scale to draw on. Currencies are never added up, so revenue has one for each. */
export interface Measure {
  metric: Metric;
  currency?: string;
}

export function amountOf(row: Row, { metric, currency = '' }: Measure): number | null {
  const value = row[metric] ?? null;
  return value === null ? null : Number(typeof value === 'object' ? (value[currency] ?? 0) : value);
}

export const totalOf = (rows: Row[], measure: Measure): number =>
  rows.reduce((sum, row) => sum + (amountOf(row, measure) ?? 0), 0);

export function measuresOf({ metrics, rows }: Stats): [Measure, ...Measure[]] {
  const currencies = new Set(rows.flatMap(({ revenue }) => Object.keys(revenue ?? {})));
  const revenues = [...currencies]
    .map((currency): Measure => ({ metric: 'revenue', currency }))
    .sort((one, other) => totalOf(rows, other) - totalOf(rows, one));
  const measures = metrics.flatMap((metric) => (metric === 'revenue' && revenues.length > 0 ? revenues : { metric }));
  return measures as [Measure, ...Measure[]];
}

export const isRate = (metric: Metric): boolean => metric === 'bounceRate' || metric === 'conversionRate';

/** Rates and means are no parts of a whole. */
export const addsUp = (metric: Metric): boolean => !isRate(metric) && metric !== 'visitSeconds';
