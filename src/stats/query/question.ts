import type { Op } from '../../rules/conditions.js';

export const METRICS = [
  'visitors',
  'visits',
  'pageviews',
  'bounceRate',
  'visitSeconds',
  'clicks',
  'events',
  'revenue',
  'conversionRate',
] as const;
export type Metric = (typeof METRICS)[number];

export const CALENDAR_DIMENSIONS = ['day', 'week', 'month'];
export const PAGE_DIMENSIONS = ['host', 'path'];
export const VISIT_DIMENSIONS = [
  'entryPath',
  'source',
  'channel',
  'referrer',
  'utmSource',
  'utmMedium',
  'utmCampaign',
  'utmContent',
  'utmTerm',
  'country',
  'device',
  'browser',
  'os',
  'language',
];

/** Besides `prop:<key>`. */
export const DIMENSIONS = [
  'hour',
  ...CALENDAR_DIMENSIONS,
  ...PAGE_DIMENSIONS,
  'query',
  'exitPath',
  ...VISIT_DIMENSIONS,
  'rule',
  'event',
];

export const PROP = 'prop:';
export const isProp = (dimension: string): boolean => dimension.startsWith(PROP) && dimension !== PROP;
export const isTime = (dimension: string): boolean => dimension === 'hour' || CALENDAR_DIMENSIONS.includes(dimension);
/** A conversion rate is the visitors with these over the visitors without them. */
export const isGoal = (dimension: string): boolean =>
  dimension === 'rule' || dimension === 'event' || isProp(dimension);

export interface Filter {
  field: string;
  op: Op;
  value: string | null;
}

export interface Question {
  metrics: Metric[];
  groupBy?: string[];
  filters?: Filter[];
}

/** The grouped and filtered dimensions besides day, week and month. */
export function dimensionsOf({ groupBy = [], filters = [] }: Omit<Question, 'metrics'>): string[] {
  const all = new Set([...groupBy, ...filters.map(({ field }) => field)]);
  return [...all].filter((dimension) => !CALENDAR_DIMENSIONS.includes(dimension));
}

/** The question with only those groups and filters whose dimension passes. */
export function narrow(question: Question, keeps: (dimension: string) => boolean): Required<Omit<Question, 'metrics'>> {
  return {
    groupBy: (question.groupBy ?? []).filter(keeps),
    filters: (question.filters ?? []).filter(({ field }) => keeps(field)),
  };
}
