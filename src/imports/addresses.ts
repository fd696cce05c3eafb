// Exports have the parts of an address in columns. Put together again, it is scrubbed as a live one is.
import type { Site } from '../ingest/steps/site.js';
import { isClickId } from '../scrubbing/masking.js';
import type { CsvRow } from './files/csv.js';
import type { Table } from './files/table.js';

/** So many scrubbed addresses are remembered, in about 15 MiB. */
export const MOST_PAGES = 25_000;

export const CAMPAIGN_COLUMNS = ['utm_source', 'utm_medium', 'utm_campaign', 'utm_content', 'utm_term'];

/** `query`, with those of the row's campaign fields that it lacks. */
export function withCampaign(table: Table, row: CsvRow, query = ''): string {
  for (const column of CAMPAIGN_COLUMNS) {
    const value = table.text(row, column);
    if (value && !query.includes(`${column}=`)) query += `&${column}=${encodeURIComponent(value)}`;
  }
  return query;
}

/** Their values are never kept, and would make every query a new one. */
export const withoutClickValues = (query: string): string =>
  query && query.replace(/(?<=^|&)(\w+)=[^&]*/g, (pair, key: string) => (isClickId(key) ? `${key}=` : pair));

/** Whether a path cell may bring a query of its own. */
export const hasTail = (path: string): boolean => path.includes('?') || path.includes('#');

/** Without a host, the page is on the project's first domain. The query has no bearing on the stored path. */
export function addressOf(site: Site, host: string, path: string, query = ''): string {
  // Exports have paths decoded, and an address would read a backslash as a slash.
  const rooted = (path.startsWith('/') ? path : `/${path}`).replaceAll('\\', '%5C');
  const asked = query && `${/^[^#]*\?/.test(rooted) ? '&' : '?'}${query.replaceAll('#', '%23')}`;
  const whole = asked ? rooted.replace(/#|$/, (end) => asked + end) : rooted;
  return ['https://', host || site.settings.domains[0], whole].join('');
}

export const referrerUrl = (referrer: string): string =>
  !referrer || /^[a-z-]+:\/\//i.test(referrer) ? referrer : `https://${referrer}`;
