import { addDays, type Day } from '../calendar.js';

/** The low bits of an event's `position`. The rest are milliseconds. */
export const SEQUENCE_BITS = 34;

/** A day's milliseconds count from UTC midnight so many days earlier, which is before its start in any time zone. */
export const EPOCH_LEAD_DAYS = 2;

export const epochOf = (day: Day): number => Date.parse(addDays(day, -EPOCH_LEAD_DAYS));

/** Stands for the values beyond a cap. */
export const OTHER = '(other)';

export const PAGE = ['host', 'path'] as const;
export const ELEMENT = ['tag', 'text', 'folded_text', 'element_id', 'href', 'area', 'track'] as const;
export const ACTION = ['type', 'event', ...ELEMENT] as const;

/** These follow from the address and user agent, so all visits of one visitor share them. */
export const VISITOR_ATTRIBUTES = ['country', 'device', 'browser', 'os'] as const;
export const ARRIVAL_ATTRIBUTES = [
  'source',
  'channel',
  'referrer',
  'utm_source',
  'utm_medium',
  'utm_campaign',
  'utm_content',
  'utm_term',
] as const;
export const VISIT_ATTRIBUTES = [
  'entry_path',
  'exit_path',
  ...ARRIVAL_ATTRIBUTES,
  ...VISITOR_ATTRIBUTES,
  'language',
] as const;
export type VisitAttribute = (typeof VISIT_ATTRIBUTES)[number];

/** Columns of `open_event` whose values tend to recur together. Memory holds each combination once. */
export const FACETS = {
  hour: ['hour'],
  page: [...PAGE, 'query'],
  action: ACTION,
  arrival: ARRIVAL_ATTRIBUTES,
  traits: [...VISITOR_ATTRIBUTES, 'language'],
  payload: ['props', 'revenue', 'currency'],
} as const;
export type FacetName = keyof typeof FACETS;
export type EventColumn = (typeof FACETS)[FacetName][number];

/** One combination of a facet's values, as an `EventLog` takes it. */
export const facetText = (name: FacetName, values: Partial<Record<EventColumn, string | null>>): string =>
  JSON.stringify(FACETS[name].map((column) => values[column] || null));
