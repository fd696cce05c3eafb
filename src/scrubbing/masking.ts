// What the tracker runs before anything leaves the browser. The server runs it again, and adds the stored spelling.
import { maskPath, type ScrubOptions } from './paths.js';
import { ID, maskSecrets } from './secrets.js';

const isKeptByDefault = (key: string): boolean =>
  /^(q|s|query|search|page|sort|category|utm_(source|medium|campaign|content|term))$/.test(key);

/** gclid, dclid, fbclid, ttclid, twclid, msclkid, gbraid, wbraid and their like. */
export const isClickId = (key: string): boolean => /^\w\w?(clk?id|braid)$/.test(key);

/** The path and its hash route. A fragment that is an anchor or carries data is left out. */
export const routeOf = (url: { pathname: string; hash: string }): string =>
  url.pathname + (url.hash.match(/^#!?\/[^?]*/)?.[0] ?? '');

/** The allowed keys of the query, and of one in the fragment. A click id keeps its key and loses its value. */
export const maskQuery = (url: URL, options: ScrubOptions): URLSearchParams => {
  const kept = new URLSearchParams();
  new URLSearchParams(url.search + url.hash.replace(/[^?]*\??/, '&')).forEach((value, spelledKey) => {
    const key = spelledKey.toLowerCase();
    if (isClickId(key)) kept.set(key, '');
    else if (isKeptByDefault(key) || options.queryKeys.includes(key)) {
      const masked = maskSecrets(value);
      if (!/^(:id|:email)?$/.test(masked)) kept.set(key, masked);
    }
  });
  return kept;
};

/** Whether the URL names a site or an app. In the others (`mailto:`, `tel:`, `data:`) all but the scheme is content. */
export const hasSite = (url: URL): boolean => /^https?:|-app:/.test(url.protocol);

/** A URL without credentials or secrets. One that was given as a path stays a path. */
export const maskUrl = (address: string, options: ScrubOptions): string => {
  try {
    const url = new URL(address, 'http://_');
    if (!hasSite(url)) return url.protocol;
    const query = maskQuery(url, options).toString();
    const site = url.host === '_' ? '' : `${url.protocol}//${url.host}`;
    return site + maskPath(routeOf(url), options) + (query && `?${query}`);
  } catch {
    return ID;
  }
};

/** Free text without secrets. Whole URLs in it, and paths that start a word, are treated as URLs. */
export const maskText = (text: string, options: ScrubOptions): string =>
  text
    .split(/(\b\w+:\/\/\S+|\B\/[a-z]\S*)/)
    .map((part, index) => (index % 2 ? maskUrl(part, options) : maskSecrets(part)))
    .join('');
