import type { Point } from '../../funnels/steps.js';
import { pointOf, textOf } from '../../journeys/point.js';
import { dimensionLabel } from '../../shared/dimensions.js';
import { type Metric, METRIC_LABELS } from '../../shared/metrics.js';
import type { WidgetQuery } from '../widgets/widget-data.js';

export type Filter = NonNullable<WidgetQuery['filters']>[number];

/** The fields of every type of widget, so that trying another type loses nothing. */
export interface Draft extends Pick<WidgetQuery, 'type' | 'chart' | 'funnelId'> {
  metrics: Metric[];
  groupBy: string[];
  filters: Filter[];
  start: Point;
}

export const FIRST_QUERY: WidgetQuery = { type: 'stats', metrics: ['visitors'], groupBy: ['day'] };

export const draftOf = ({
  metrics = ['visitors'],
  groupBy = [],
  filters = [],
  start,
  ...rest
}: WidgetQuery): Draft => ({
  ...rest,
  metrics,
  groupBy,
  filters,
  start: pointOf(start),
});

export function queryOf({ type, metrics, groupBy, filters, chart, funnelId, start }: Draft): WidgetQuery {
  if (type === 'stats') return { type, metrics, groupBy, filters, chart };
  if (type === 'funnel') return { type, funnelId };
  return type === 'journeys' ? { type, start: textOf(start) } : { type };
}

/** What is still to be filled in, if anything. */
export function whatIsMissing({ type, metrics = [], filters = [], funnelId }: WidgetQuery): string | undefined {
  if (type === 'funnel' && !funnelId) return 'Choose a funnel';
  if (type === 'stats' && metrics.length === 0) return 'Choose a metric';
  return filters.some(({ value }) => value === '') ? 'Give each filter a value' : undefined;
}

/** The title of a widget that is given none. */
export function suggestedTitle({ type, metrics, groupBy, start }: Draft, funnelName = 'Funnel'): string {
  if (type === 'funnel') return funnelName;
  if (type === 'clickProblems') return 'Click problems';
  if (type === 'journeys') return start.value && start.type !== 'rule' ? `Journeys from ${start.value}` : 'Journeys';
  const list = (words: string[]): string => new Intl.ListFormat('en').format(words).toLowerCase();
  const figures = list(metrics.map((metric) => METRIC_LABELS[metric])) || 'figures';
  const title = groupBy.length > 0 ? `${figures} by ${list(groupBy.map(dimensionLabel))}` : figures;
  return title.charAt(0).toUpperCase() + title.slice(1);
}
