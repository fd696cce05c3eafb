import { maskText } from './masking.js';
import { DEFAULT_OPTIONS } from './paths.js';
import { normalizeUnicode, settle, shorten } from './stored-form.js';

/** Of an event's name, and of an element's text and other fields. */
export const MAX_LABEL_LENGTH = 100;

/** How far past its limit a text is masked: beyond the end of any secret that starts inside the limit. */
const READ_AHEAD = 1000;

function tidy(text: string): string {
  // The overrides of writing direction go too: they would turn around whatever is shown after the text.
  return normalizeUnicode(text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')).trim();
}

/** Valid Unicode in NFC, without control characters, with single spaces, and of at most `max` code points. */
export function cleanText(text: string, max: number): string {
  return settle(text, (current) => shorten(tidy(current), max), '');
}

/**
 * Clean text with `:email` and `:id` in place of addresses, tokens and long numbers, and with its URLs scrubbed.
 * It is masked before it is shortened, because half a secret is not recognized.
 */
export function scrubText(text: string, max = 200, options = DEFAULT_OPTIONS): string {
  return settle(text, (current) => shorten(maskText(shorten(tidy(current), max + READ_AHEAD), options), max));
}
