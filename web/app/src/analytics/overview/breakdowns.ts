import type { Metric } from '../shared/metrics.js';

export interface View {
  dimension: string;
  /** The first ranks the rows. */
  metrics: [Metric, ...Metric[]];
  /** Leaves out the row without a value, where it would dwarf the others. */
  namedOnly?: boolean;
  /** What the panel says when it has no rows. */
  empty?: string;
}

export interface Breakdown {
  title: string;
  views: [View & { label: string }, ...(View & { label: string })[]];
}

const ofVisits = (label: string, dimension: string): Breakdown['views'][0] => ({
  label,
  dimension,
  metrics: ['visitors', 'bounceRate'],
});

const ofCampaigns = (label: string, dimension: string): Breakdown['views'][0] => ({
  ...ofVisits(label, dimension),
  namedOnly: true,
  empty: 'No visit came through a link with this UTM parameter.',
});

const ofRevenue = (label: string, dimension: string): Breakdown['views'][0] => ({
  label,
  dimension,
  metrics: ['revenue'],
});

export const BREAKDOWNS: Breakdown[] = [
  {
    title: 'Sources',
    views: [ofVisits('Sources', 'source'), ofVisits('Channels', 'channel'), ofVisits('Referrers', 'referrer')],
  },
  {
    title: 'Pages',
    views: [
      { label: 'Top', dimension: 'path', metrics: ['visitors', 'pageviews'] },
      { ...ofVisits('Entry', 'entryPath'), namedOnly: true },
      { label: 'Exit', dimension: 'exitPath', metrics: ['visitors', 'visits'], namedOnly: true },
      { label: 'Hosts', dimension: 'host', metrics: ['visitors', 'pageviews'] },
    ],
  },
  { title: 'Countries', views: [ofVisits('Countries', 'country'), ofVisits('Languages', 'language')] },
  {
    title: 'Features',
    views: [
      {
        label: 'Features',
        dimension: 'rule',
        metrics: ['visitors', 'clicks', 'conversionRate'],
        empty: 'No named feature was clicked. Name clicks on the Features page, and past ones count too.',
      },
    ],
  },
  {
    title: 'Campaigns',
    views: [
      ofCampaigns('Name', 'utmCampaign'),
      ofCampaigns('Source', 'utmSource'),
      ofCampaigns('Medium', 'utmMedium'),
      ofCampaigns('Content', 'utmContent'),
      ofCampaigns('Term', 'utmTerm'),
    ],
  },
  { title: 'Devices', views: [ofVisits('Type', 'device'), ofVisits('Browser', 'browser'), ofVisits('System', 'os')] },
];

export const EVENTS: View = {
  dimension: 'event',
  metrics: ['visitors', 'events', 'conversionRate'],
  empty: 'No custom event was sent.',
};

export const REVENUE: Breakdown = {
  title: 'Revenue',
  views: [
    ofRevenue('Source', 'source'),
    { ...ofRevenue('Campaign', 'utmCampaign'), namedOnly: true },
    ofRevenue('Country', 'country'),
    ofRevenue('Event', 'event'),
  ],
};
