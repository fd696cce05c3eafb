import { ID } from './secrets.js';

const MOST_ROUNDS = 8;

/** Valid Unicode in NFC. Runs of combining marks are cut first, because normalizing them takes quadratic time. */
export function normalizeUnicode(text: string): string {
  return text
    .replace(/\p{Cs}/gu, '\ufffd')
    .replace(/(\p{M}{30})\p{M}+/gu, '$1')
    .normalize();
}

/** The first `max` code points. */
export function shorten(text: string, max: number): string {
  return text.length <= max ? text : [...text.slice(0, 2 * max)].slice(0, max).join('');
}

/**
 * Repeats a step until it changes nothing, so that a stored value scrubs to itself: cutting or masking one part can
 * make another look like a secret. Text that is built never to settle is given up.
 */
export function settle(text: string, step: (text: string) => string, fallback = ID): string {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const next = step(text);
    if (next === text) return text;
    text = next;
  }
  return fallback;
}
