import fc from 'fast-check';
import { cleanText, scrubText } from '../../src/scrubbing/text.js';
import { email, nastyText, token } from './arbitraries.js';

test.each([
  [' Add\n\tto\u00a0 cart ', 50, 'Add to cart'],
  ['a\0b\u001b\u202ec', 50, 'a b c'],
  ['a\ud800', 50, 'a\ufffd'],
  ['cafe\u0301', 4, 'café'],
  ['😀😀😀', 2, '😀😀'],
  ['one two', 4, 'one'],
])('%j is cleaned, in %i characters, to %j', (text, max, clean) => expect(cleanText(text, max)).toBe(clean));

test.each([
  ['Signed in as jane.doe@example.com (admin)', 'Signed in as :email (admin)'],
  ['Call +1 (555) 123-4567', 'Call +:id'],
  ['Card 4111 1111 1111 1111', 'Card :id'],
  ['Card 2012 0111 1111 1111', 'Card :id'],
  ['Your code is 482133', 'Your code is :id'],
  ['password=hunter2 refused', 'password=:id refused'],
  ['GET https://jane:pw@example.com/users/7?auth=abc failed', 'GET https://example.com/users/:id failed'],
  ['Cannot load /reset?code=abc', 'Cannot load /reset'],
  ['No postgres://app:pw@db/shop', 'No postgres:'],
])('%j is scrubbed to %j', (text, scrubbed) => expect(scrubText(text)).toBe(scrubbed));

test.each([
  'Add to cart',
  'Buy for $1,299.00',
  '¥1500000',
  '1.299.000,00 €',
  '$10 /month, 24/7',
  'Save 20% until 2026-10-01 12:30',
  'Season 2025-2026',
  '20261001_newsletter',
  'BlackFriday2026EmailBlast',
  'Q4_2026_BlackFriday_US_v2',
  'blackfriday2026_newsletter01_variant2',
  'Follow @tallyback',
  '加入购物车',
  "TypeError: Cannot read properties of undefined (reading 'getBoundingClientRect')",
])('%j stays readable', (text) => expect(scrubText(text)).toBe(text));

test('no part of a secret is left, wherever the text is cut', () => {
  fc.assert(
    fc.property(fc.oneof(email, token), fc.integer({ min: 1, max: 60 }), (secret, max) => {
      const masked = `Sent to ${secret.includes('@') ? ':email' : ':id'}, thanks`;
      expect(scrubText(`Sent to ${secret}, thanks`, max)).toBe(masked.slice(0, max).trim());
    }),
    { numRuns: 1000 },
  );
});

test.each([cleanText, scrubText])('%p gives valid, bounded text that it leaves alone', (clean) => {
  fc.assert(
    fc.property(nastyText, fc.integer({ min: 6, max: 100 }), (text, max) => {
      const stored = clean(text, max);
      expect(stored).not.toMatch(/[\p{Cc}\p{Cs}]|^ | $| {2}/u);
      expect([...stored].length).toBeLessThanOrEqual(max);
      expect(clean(stored, max)).toBe(stored);
    }),
    { numRuns: 2000 },
  );
});
