import { flowOf } from '../../../web/app/src/analytics/journeys/flow.js';

/** `{ ab: 2 }` is two visits from the page a to the page b. */
const report = (totalVisits: number, journeys: Record<string, number>) => ({
  totalVisits,
  items: Object.entries(journeys).map(([names, visits]) => ({
    steps: [...names].map((name) => ({ type: 'page', name })),
    visits,
  })),
});

test('early steps stay exact where the longest report leaves rare journeys out, and the rest are marked', () => {
  const reports = [report(10, { a: 10 }), report(10, { ab: 6, a: 4 }), report(10, { a: 4, abc: 2 })];
  expect(flowOf(reports, 'start', new Map())).toMatchObject([
    { isPartial: false, nodes: [{ visits: 10, stopped: 4 }], links: [{ from: 0, to: 0, visits: 6 }] },
    { isPartial: false, nodes: [{ visits: 6 }], links: [{ visits: 2 }] },
    { isPartial: true, nodes: [{ visits: 2 }], links: [] },
  ]);
  expect(flowOf(reports, 'start', new Map([[2, 'page:c']]))[0]).toMatchObject({ isPartial: true, visits: 2 });
});

test('rare steps share the last node, and keep their visits and links', () => {
  const starts = { az: 9, bz: 8, cz: 7, dz: 6, ez: 5, fz: 4, gz: 3, hz: 2, iz: 1 };
  const [before, end] = flowOf([report(45, { z: 45 }), report(45, starts)], 'end', new Map());
  expect(before.nodes.map(({ visits }) => visits)).toEqual([9, 8, 7, 6, 5, 4, 6]);
  expect(before.links.at(-1)).toEqual({ from: 6, to: 0, visits: 6 });
  expect(end).toMatchObject({ distance: 0, visits: 45 });
});
