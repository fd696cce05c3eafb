import { hasSite, isClickId, maskQuery, routeOf } from './masking.js';
import { scrubPath, type ScrubOptions } from './paths.js';
import { settle, shorten } from './stored-form.js';
import { scrubText } from './text.js';

const MAX_HOST_LENGTH = 253;
const MAX_VALUE_LENGTH = 100;
const MAX_QUERY_LENGTH = 200;
const MAX_HREF_LENGTH = 500;

/** The `utm_` values: decoded as forms are, scrubbed, and in lower case. */
type Campaign = Record<'source' | 'medium' | 'campaign' | 'content' | 'term', string | null>;

export interface ScrubbedUrl {
  /** Without the colon: `https`, `http`, `android-app`. */
  scheme: string;
  /** In lower case, without credentials, port or final dot. */
  host: string;
  path: string;
  /** The allowed keys but for campaign fields, sorted and readable: `page=2&q=running shoes`. */
  query: string | null;
  campaign: Campaign;
  /** The keys of the click ids that were present, such as `gclid`. Their values are never kept. */
  clickIds: string[];
}

const OVERLONG_HOST = /^[^\w/\\]*((https?|wss?|ftp|file):|[/\\]{2})[/\\]*[^/\\?#]{1000}/i;

/** The parser takes quadratic time over some international hosts, so it is not given one that no site can have. */
function parseUrl(address: string, base?: string): URL | null {
  return OVERLONG_HOST.test(address.replace(/[\t\n\r]/g, '')) ? null : URL.parse(address, base);
}

function scrubParsed(url: URL, options: ScrubOptions): ScrubbedUrl {
  const campaign: Campaign = { source: null, medium: null, campaign: null, content: null, term: null };
  const clickIds: string[] = [];
  const pairs: string[] = [];
  for (const [key, masked] of url.search || url.hash ? maskQuery(url, options) : []) {
    const field = key.slice('utm_'.length);
    if (isClickId(key)) {
      clickIds.push(key);
    } else if (key.startsWith('utm_') && Object.hasOwn(campaign, field)) {
      const value = settle(masked, (text) => scrubText(text, MAX_VALUE_LENGTH).toLowerCase());
      campaign[field as keyof Campaign] = value || null;
    } else {
      const value = scrubText(masked, MAX_VALUE_LENGTH);
      if (value) pairs.push(`${key}=${value.replace(/[&#+]|%(?=[\da-f]{2})/gi, encodeURIComponent)}`);
    }
  }
  return {
    scheme: url.protocol.slice(0, -1),
    host: url.hostname.toLowerCase().replace(/\.$/, ''),
    path: scrubPath(routeOf(url), options),
    query: shorten(pairs.sort().join('&'), MAX_QUERY_LENGTH).trimEnd() || null,
    campaign,
    clickIds,
  };
}

/** What is kept of a page's or referrer's URL, or `null` if it is not the absolute URL of a site or an app. */
export function scrubUrl(address: string, options: ScrubOptions): ScrubbedUrl | null {
  const url = parseUrl(address);
  if (!url || !hasSite(url) || !url.hostname || url.hostname.length > MAX_HOST_LENGTH) return null;
  return scrubParsed(url, options);
}

function scrubHrefOnce(href: string, options: ScrubOptions): string {
  const base = 'https://relative.invalid';
  const url = parseUrl(href, base);
  if (!url || !href.trim()) return '';
  if (!hasSite(url)) return url.protocol;
  const { scheme, host, path, query } = scrubParsed(url, options);
  const site = url.origin === base ? '' : `${scheme}://${host}${url.port && `:${url.port}`}`;
  return site + path.replace(/#|$/, (end) => (query ? `?${query}` : '') + end);
}

/**
 * The stored spelling of a link's target: `/pricing?page=2` if it is relative (as the tracker sends a site's own links),
 * `https://example.org/docs` if it is absolute, the scheme alone for `mailto:` and its like, and `null` if it is no URL.
 */
export function scrubHref(href: string, options: ScrubOptions): string | null {
  return settle(href, (text) => shorten(scrubHrefOnce(text, options), MAX_HREF_LENGTH), '') || null;
}
