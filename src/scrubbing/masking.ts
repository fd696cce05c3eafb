// What the tracker runs before anything leaves the browser. The server runs it again, and adds the stored spelling.
import { maskPath, type ScrubOptions } from './paths.js';
import { ID, maskSecrets } from './secrets.js';

const DEFAULT_QUERY_KEY = /^(q|s|query|search|page|sort|category|utm_(source|medium|campaign|content|term))$/;
/** gclid, dclid, fbclid, ttclid, twclid, msclkid, gbraid, wbraid and their like. */
export const CLICK_ID_KEY = /^\w{1,2}(clk?id|braid)$/;
const ONLY_PLACEHOLDER = /^(:id|:email|)$/;
/** A whole URL, or a path that starts a word. */
const URL_IN_TEXT = /(\b\w{2,12}:\/\/\S+|\B\/[a-z]\S*)/;

/** The hash route without its query, or nothing if the fragment is an anchor or carries data. */
export function hashRoute(url: { hash: string }): string {
  return /^#!?\/[^?]*/.exec(url.hash)?.[0] ?? '';
}

/** The allowed keys of the query, and of a hash route's query. A click id keeps its key and loses its value. */
export function maskQuery(url: URL, options: ScrubOptions): URLSearchParams {
  const route = hashRoute(url);
  const kept = new URLSearchParams();
  new URLSearchParams(`${url.search}&${route && url.hash.slice(route.length + 1)}`).forEach((value, spelledKey) => {
    const key = spelledKey.toLowerCase();
    if (CLICK_ID_KEY.test(key)) kept.set(key, '');
    else if (DEFAULT_QUERY_KEY.test(key) || options.queryKeys.includes(key)) {
      const masked = maskSecrets(value);
      if (!ONLY_PLACEHOLDER.test(masked) && !kept.has(key)) kept.set(key, masked);
    }
  });
  return kept;
}

/** Whether the URL names a site or an app. In the others (`mailto:`, `tel:`, `data:`) all but the scheme is content. */
export function hasSite(url: URL): boolean {
  return /^https?:|-app:/.test(url.protocol);
}

/** A URL without credentials or secrets. One that was given as a path stays a path. */
export function maskUrl(address: string, options: ScrubOptions): string {
  try {
    const isPath = /^\/(?!\/)/.test(address);
    const url = new URL(address, 'http://x');
    if (!hasSite(url)) return url.protocol;
    const query = maskQuery(url, options).toString();
    const path = maskPath(url.pathname + hashRoute(url), options).replace(/#|$/, (end) => (query && `?${query}`) + end);
    return isPath ? path : `${url.protocol}//${url.host}${path}`;
  } catch {
    return ID;
  }
}

/** Free text without secrets. URLs in it are treated as URLs. */
export function maskText(text: string, options: ScrubOptions): string {
  return text
    .split(URL_IN_TEXT)
    .map((part, index) => (index % 2 ? maskUrl(part, options) : maskSecrets(part)))
    .join('');
}
