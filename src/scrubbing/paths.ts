import { EMAIL, ID, maskEmailsAndTokens, maskLongNumbers, mayBeToken } from './secrets.js';
import { normalizeUnicode, settle, shorten } from './stored-form.js';
import { matchesWildcard } from './wildcard.js';

export interface ScrubOptions {
  /** Query keys to keep besides the default ones, in lower case. */
  queryKeys: readonly string[];
  /** Patterns of paths whose numbers are not personal. */
  numberedPaths: readonly string[];
}

export const DEFAULT_OPTIONS: ScrubOptions = { queryKeys: [], numberedPaths: [] };

/** In code points. Even at four bytes each, a path fits into an entry of a database index. */
export const MAX_PATH_LENGTH = 500;

/** Unlike `decodeURIComponent` it never throws: bytes that are not UTF-8 become U+FFFD. */
const decodeEscapes = (text: string): string =>
  text.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`=${escapes}`).get('')!);

/** Changes each decoded segment. Only what a URL would lose or read differently is escaped again. */
const mapSegments = (path: string, change: (decoded: string) => string): string =>
  path.replace(/[^/#]+/g, (segment) =>
    change(decodeEscapes(segment)).replace(/[/?#\\\p{Cc}]|\s$|%(?=[\da-f]{2})/giu, encodeURIComponent),
  );

/** The first group keeps page numbers and dates. */
const maskNumberedSegments = (path: string): string =>
  path.replace(
    /(?:(\/page\/\d+|\/(19|20)\d\d\/(0?\d|1[0-2]|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(\/[0-3]?\d)?|(\/[0-3]?\d){2}\/20\d\d)|\/\d+)(?![^/#])/g,
    (_, harmless?: string) => harmless ?? `/${ID}`,
  );

/** The part of scrubbing that the tracker does too. The path has no query, and may end in a hash route. */
export const maskPath = (path: string, options: ScrubOptions): string => {
  const keepsNumbers = options.numberedPaths.some((pattern) =>
    matchesWildcard(decodeEscapes(pattern), decodeEscapes(path).replace(/\b\/(?![^#])/g, '')),
  );
  const masked = mapSegments(path, (segment) => {
    // Some servers and sign-in flows put a session id or a token into the path itself.
    const name = segment.replace(/;\w+=.*|^\w*token=.*/s, '');
    const safe = maskEmailsAndTokens(name);
    if (safe !== name) return safe.includes(EMAIL) ? EMAIL : ID;
    return keepsNumbers ? name : maskLongNumbers(name);
  });
  return keepsNumbers ? masked : maskNumberedSegments(masked);
};

/** Links that open an account name their purpose just before their token. */
const AFTER_PURPOSE =
  /(?<![a-z])((?:activat|confirm|invit|login|magic|password|reset|token|unsubscribe|verif)[a-z_-]{0,12}\/)([\w-]{16,})(?![^/#])/gi;

/** For the few tokens that could pass for words. The tracker has no room for this. */
const maskExpectedTokens = (path: string): string =>
  path.replace(AFTER_PURPOSE, (whole, purpose: string, next: string) => (mayBeToken(next) ? purpose + ID : whole));

function spellSegments(path: string): string {
  const spelled = mapSegments(path.split('?', 1)[0]!, normalizeUnicode);
  let end = spelled.length;
  while (spelled[end - 1] === '/') end--;
  return spelled.slice(0, end);
}

function spellOnce(path: string): string {
  // Most paths have nothing to decode or cut.
  if (/^\/[\w/.:~-]*$/.test(path) && !path.endsWith('/')) return path;
  const [page = '', fragment = ''] = path.split('#', 2);
  const route = /^!?\//.test(fragment) ? spellSegments(fragment.replace(/^!/, '')) : '';
  return (spellSegments(page) || '/') + (route && `#${route}`);
}

/**
 * The one stored spelling of a path: decoded, in NFC, without a query, an anchor or a trailing slash.
 * A hash route (`#/…` or `#!/…`) is kept, as `#/…`.
 */
export function spellPath(path: string): string {
  return settle(path, (text) => shorten(spellOnce(text), MAX_PATH_LENGTH), `/${ID}`);
}

/** The stored path: spelled, with `:id` and `:email` in place of what could name a person or open an account. */
export function scrubPath(path: string, options: ScrubOptions): string {
  const mask = (text: string): string => maskExpectedTokens(maskPath(spellOnce(text), options));
  return settle(path, (text) => shorten(mask(text), MAX_PATH_LENGTH), `/${ID}`);
}
