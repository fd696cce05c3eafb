import fc from 'fast-check';
import { nudged, placesToStore, shown, withPlaces } from '../../../web/app/src/analytics/dashboards/grid/places.js';

const place = (i: string, x: number, y: number, w = 6, h = 4) => ({ i, x, y, w, h });
const DOWN = { across: 0, down: 1, resize: false };

test('widgets that float into the gap, or were stored far below, are not stored again', () => {
  const stored = [place('a', 0, 0), place('b', 0, 4), place('c', 0, 90)];
  const wanted = [place('a', 6, 0), place('b', 0, 0), place('c', 0, 4)];
  expect(placesToStore(stored, wanted, 'a')).toEqual([place('a', 6, 0)]);
});

test('one press moves a widget past its neighbour, and back', () => {
  const layout = [place('a', 0, 0), place('b', 0, 4)];
  const swapped = nudged(layout, 'a', DOWN);
  expect(swapped).toEqual([place('b', 0, 0), place('a', 0, 4)]);
  expect(nudged(swapped, 'a', { ...DOWN, down: -1 })).toEqual(layout);
  expect(placesToStore(swapped, nudged(swapped, 'a', DOWN), 'a')).toEqual([]);
});

test('whatever was stored, the dashboard shows after a move as the person left it', () => {
  const size = fc.tuple(fc.nat(11), fc.nat(20), fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 6 }));
  const arrow = fc.constantFrom([1, 0], [-1, 0], [0, 1], [0, -1]);
  fc.assert(
    fc.property(
      fc.array(size, { minLength: 1, maxLength: 9 }),
      arrow,
      fc.boolean(),
      (sizes, [across, down], resize) => {
        const stored = sizes.map(([x, y, w, h], index) => place(String(index), x, y, Math.min(w, 12 - x), h));
        const wanted = nudged(shown(stored), '0', { across, down, resize });
        expect(shown(withPlaces(stored, placesToStore(stored, wanted, '0')))).toEqual(wanted);
        expect(wanted.filter(({ x, w }) => x < 0 || x + w > 12)).toEqual([]);
      },
    ),
    { numRuns: 500 },
  );
});
