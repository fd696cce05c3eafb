import fc from 'fast-check';
import { matchesWildcard } from '../../src/scrubbing/wildcard.js';

test('matches what the equivalent regular expression matches', () => {
  const text = (characters: string) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
  fc.assert(
    fc.property(text('ab**'), text('aab'), (pattern, subject) => {
      expect(matchesWildcard(pattern, subject)).toBe(new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(subject));
    }),
    { numRuns: 5000 },
  );
});

test.each([...'.?%_[](){}+^$|\\'])('%j stands only for itself', (character) => {
  expect(matchesWildcard(`/a${character}*`, `/a${character}b`)).toBe(true);
  expect(matchesWildcard(`/a${character}*`, '/ab')).toBe(false);
});

test('never backtracks: this would not end otherwise', () => {
  expect(matchesWildcard(`${'*a'.repeat(100)}*b`, 'a'.repeat(100_000))).toBe(false);
});
