import { EMAIL, ID, maskEmailsAndTokens, maskLongNumbers } from './secrets.js';
import { normalizeUnicode, settle, shorten } from './stored-form.js';
import { matchesWildcard } from './wildcard.js';

export interface ScrubOptions {
  /** Query keys to keep besides the default ones, in lower case. */
  queryKeys: readonly string[];
  /** Patterns of paths whose numbers are not personal. */
  numberedPaths: readonly string[];
}

/** In code points. Even at four bytes each, a path fits into an entry of a database index. */
export const MAX_PATH_LENGTH = 500;

const SEGMENT = /[^/#]+/g;
/** What would be read differently, or be lost, if it were not escaped in a URL. */
const NEEDS_ESCAPE = /[/?#\\\p{Cc}]|\s$|%(?=[\da-f]{2})/giu;
/** Session ids and tokens that servers and sign-in flows put into the path itself. */
const PATH_PARAMETERS = /;\w+=.*|^\w*token=.*/s;
/** A page number or a date, to keep; else any segment of digits. */
const NUMBERED_SEGMENT = /(?:(\/page\/\d+|\/(19|20)\d\d\/(0?[1-9]|1[0-2])(\/[0-3]?\d)?)|\/\d+)(?![^/#])/g;

/** Unlike `decodeURIComponent` it never throws: bytes that are not UTF-8 become U+FFFD. */
export function decodeEscapes(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`=${escapes}`).get('')!);
}

function mapSegments(path: string, change: (decoded: string) => string): string {
  return path.replace(SEGMENT, (segment) => change(decodeEscapes(segment)).replace(NEEDS_ESCAPE, encodeURIComponent));
}

/** The part of scrubbing that the tracker does too. The path has no query, and may end in a hash route. */
export function maskPath(path: string, options: ScrubOptions): string {
  const decoded = decodeEscapes(path).replace(/(.)\/$/, '$1');
  const keepsNumbers = options.numberedPaths.some((pattern) => matchesWildcard(decodeEscapes(pattern), decoded));
  const masked = mapSegments(path, (segment) => {
    const name = segment.replace(PATH_PARAMETERS, '');
    const safe = maskEmailsAndTokens(name);
    if (safe !== name) return safe.includes(EMAIL) ? EMAIL : ID;
    return keepsNumbers ? name : maskLongNumbers(name);
  });
  return keepsNumbers ? masked : masked.replace(NUMBERED_SEGMENT, (_, harmless?: string) => harmless ?? `/${ID}`);
}

function spellSegments(path: string): string {
  const spelled = mapSegments(path.split('?', 1)[0]!, normalizeUnicode);
  let end = spelled.length;
  while (spelled[end - 1] === '/') end--;
  return spelled.slice(0, end);
}

function spellOnce(path: string): string {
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
  return settle(path, (text) => shorten(maskPath(spellOnce(text), options), MAX_PATH_LENGTH), `/${ID}`);
}
