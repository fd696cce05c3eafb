export const MEASURES = ['visitors', 'visits', 'bounces', 'millis', 'pageviews', 'clicks', 'events'] as const;
export type Measure = (typeof MEASURES)[number];

/** Whether the measure counts a visit once, however many of its events are selected. */
export const countsVisits = (measure: Measure, { scope }: { scope: string }): boolean =>
  measure === 'pageviews' ? scope !== 'all' : ['visits', 'bounces', 'millis'].includes(measure);

/** The type of the events that a measure counts, where it does not count a visit's. */
export const COUNTED_TYPES = { pageviews: 'pageview', clicks: 'click', events: 'custom' } as const;
