// Exports have the parts of an address in columns. Put together again, it is scrubbed as a live one is.
import type { Site } from '../ingest/steps/site.js';
import { isClickId } from '../scrubbing/masking.js';
import { type ScrubbedUrl, scrubUrl } from '../scrubbing/urls.js';
import type { CsvRow } from './files/csv.js';
import type { Table } from './files/table.js';
import { Memory } from './memory.js';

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

/** An import has its own memory of them: years of addresses would push those of live events out of theirs. */
export class Pages {
  private readonly scrubbed = new Memory<ScrubbedUrl | null>(5000);

  constructor(private readonly site: Site) {}

  /** Without a host, the page is on the project's first domain. Nothing if the host is not one. */
  at(host: string, path: string, query = ''): ScrubbedUrl | null {
    const rooted = path.startsWith('/') ? path : `/${path}`;
    if (!query) return this.scrub(host, rooted);
    if (/[?#]/.test(host + rooted + query)) {
      return this.scrub(
        host,
        rooted.replace(/#|$/, (end) => `${rooted.includes('?') ? '&' : '?'}${query}${end}`),
      );
    }
    // One campaign leads to many pages. Apart, each of the two has most likely been scrubbed before.
    const [page, asked] = [this.scrub(host, rooted), this.scrub(host, `/?${withoutClickValues(query)}`)];
    return page && asked && { ...asked, path: page.path };
  }

  private scrub(host: string, rest: string): ScrubbedUrl | null {
    const address = ['https://', host || this.site.settings.domains[0], rest].join('');
    return this.scrubbed.recall(address, () => scrubUrl(address, this.site.scrubOptions));
  }
}

export const referrerUrl = (referrer: string): string =>
  !referrer || /^[a-z-]+:\/\//i.test(referrer) ? referrer : `https://${referrer}`;
