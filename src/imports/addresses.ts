// Exports have the parts of an address in columns. Put together again, it is scrubbed as a live one is.
import { scrub } from '../ingest/steps/scrubber.js';
import type { Site } from '../ingest/steps/site.js';
import { isClickId } from '../scrubbing/masking.js';
import type { ScrubbedUrl } from '../scrubbing/urls.js';
import type { CsvRow } from './files/csv.js';
import type { Table } from './files/table.js';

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
const withoutClickValues = (query: string): string =>
  query.replace(/(?<=^|&)(\w+)=[^&#]*/g, (pair, key: string) => (isClickId(key) ? `${key}=` : pair));

/** Without a host, the page is on the project's first domain. Nothing if the host is not one. */
export function pageAt(site: Site, host: string, path: string, query = ''): ScrubbedUrl | null {
  const at = (rest: string): ScrubbedUrl | null =>
    scrub.url(`https://${host || site.settings.domains[0]}${rest}`, site.scrubOptions);
  const rooted = path.startsWith('/') ? path : `/${path}`;
  if (!query) return at(rooted);
  if (/[?#]/.test(host + rooted + query)) {
    return at(rooted.replace(/#|$/, (end) => `${rooted.includes('?') ? '&' : '?'}${query}${end}`));
  }
  // One campaign leads to many pages. Apart, each of the two has most likely been scrubbed before.
  const [page, asked] = [at(`${rooted}?`), at(`/?${withoutClickValues(query)}`)];
  return page && asked && { ...asked, path: page.path };
}

export const referrerUrl = (referrer: string): string =>
  !referrer || /^[a-z-]+:\/\//i.test(referrer) ? referrer : `https://${referrer}`;
