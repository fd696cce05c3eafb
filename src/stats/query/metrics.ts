import type { Measure } from '../totals/measures.js';
import type { Sums } from '../totals/reading.js';
import type { Metric } from './question.js';

interface Formula {
  measures: Measure[];
  /** Orders rows as the metric does, where the database can. */
  sql?: string;
  value?: (sums: Partial<Sums>) => number | null;
}

const count = (measure: Measure): Formula => ({
  measures: [measure],
  sql: `sum(${measure})`,
  value: (sums) => sums[measure] ?? 0,
});

const perVisit = (measure: Measure, unit: number): Formula => ({
  measures: [measure, 'visits'],
  sql: `sum(${measure})::float8 / nullif(sum(visits), 0)`,
  value: (sums) => (sums.visits ? (sums[measure] ?? 0) / unit / sums.visits : null),
});

/** Revenue and the conversion rate have no `value`: each takes a second reading. */
export const FORMULAS: Record<Metric, Formula> = {
  visitors: count('visitors'),
  visits: count('visits'),
  pageviews: count('pageviews'),
  bounceRate: perVisit('bounces', 1),
  visitSeconds: perVisit('millis', 1000),
  clicks: count('clicks'),
  events: count('events'),
  revenue: { measures: ['events'] },
  conversionRate: { measures: ['visitors'] },
};
