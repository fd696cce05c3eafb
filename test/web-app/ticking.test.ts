import fc from 'fast-check';
import { afterTicking, tickedIds } from '../../web/app/src/changes/undo/ticking.js';

const items = [
  { itemId: 'rule' },
  { itemId: 'sales' },
  { itemId: 'traffic' },
  { itemId: 'revenue', parentId: 'sales' },
  { itemId: 'orders', parentId: 'sales' },
  { itemId: 'pages', parentId: 'traffic' },
  { itemId: 'stray', parentId: 'a dashboard that the run did not touch' },
];

test('a click always flips its box, and no ticked dashboard takes an unticked widget along', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...items)), (clicks) => {
      let unticked = new Set<string>();
      for (const { itemId } of clicks) {
        const wasTicked = tickedIds(items, unticked).includes(itemId);
        unticked = afterTicking(items, unticked, itemId, !wasTicked);

        const ticked = tickedIds(items, unticked);
        expect(ticked.includes(itemId)).toBe(!wasTicked);
        const takenAlong = items.filter(({ parentId }) => ticked.includes(parentId!)).map((item) => item.itemId);
        expect(ticked).toEqual(expect.arrayContaining(takenAlong));
      }
    }),
  );
});
