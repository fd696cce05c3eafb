import fc from 'fast-check';
import { ok } from '../support/api.js';
import { BROWSER, browserAt, postEvents } from '../support/events.js';
import { useServer } from '../support/server.js';
import { newScene } from '../support/setup.js';

const server = useServer({ now: '2027-03-01T10:00:00Z' });
const PHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1';
const COUPON = { tag: 'button', text: 'Apply coupon', area: 'main' };
let project, person, agent;

async function start() {
  await server.setTime('2027-03-01T10:00:00Z');
  ({ project, person, agent } = await newScene(server));
}
beforeEach(start);

const problem = (path = '/cart', more = {}) => ({
  type: 'problem',
  kind: 'dead',
  url: `https://example.com${path}`,
  element: COUPON,
  ...more,
});
const send = (visitor: number, events, userAgent = BROWSER) =>
  postEvents(browserAt(server.anonymous, `203.0.113.${visitor}`, userAgent), project, events).expect(202);
const list = async (query = {}) => (await ok(person.api.get('/click-problems', query))).items;
const mark = (who, { id }, input) => who.api.put(`/click-problems/${id}/status`, input).expect(200);

async function closeAndMoveTo(day: string) {
  await server.setTime(`${day}T10:00:00Z`);
  await server.runJobs();
}

test('one broken button on many pages is one problem, which keeps its details through the close', async () => {
  const error = { kind: 'error', message: 'No coupon for a@b.example' };
  await send(1, [
    problem('/a', error),
    problem('/b', error),
    problem('/b', { ...error, element: { ...COUPON, text: 'APPLY  coupon', href: '/b' } }),
  ]);
  await closeAndMoveTo('2027-03-02');
  await send(2, [problem('/c', error)], PHONE);

  const [listed, ...others] = await list();
  expect([listed, others]).toMatchObject([
    { kind: 'error', path: '/b', pageCount: 3, clicks: 4, visitors: 2, status: 'open' },
    [],
  ]);
  expect(await ok(person.api.get(`/click-problems/${listed.id}`, { period: 'today' }))).toMatchObject({
    firstDay: '2027-03-01',
    message: 'No coupon for :email',
    trend: [{ day: '2027-03-02', clicks: 1, visitors: 1 }],
    pages: [{ value: '/c', clicks: 1 }],
    browsers: [{ value: 'Safari', clicks: 1 }],
    devices: [{ value: expect.stringMatching(/mobile/i), clicks: 1 }],
  });
});

test('a problem that happens after it was marked fixed is reopened, within the same hour and across the close', async () => {
  await send(1, [problem('/cart'), problem('/cart', { kind: 'rage' })]);
  const problems = await list();
  for (const one of problems) await mark(person, one, { status: 'fixed' });
  expect(await list({ status: 'open' })).toEqual([]);

  await send(2, [problem('/cart', { kind: 'rage' })]);
  const reopened = [{ kind: 'rage', status: 'fixed', reopened: true }];
  expect(await list({ status: 'open' })).toMatchObject(reopened);
  await closeAndMoveTo('2027-03-02');
  const [again] = await list({ status: 'open' });
  expect([again]).toMatchObject(reopened);

  await mark(person, again, { status: 'fixed' });
  expect(await list({ status: 'open' })).toEqual([]);
});

test('a status is an update from open, which an undo takes back unless a person decided since', async () => {
  await send(1, [problem('/cart'), problem('/cart', { kind: 'rage' })]);
  const before = await list();
  const run = await agent.startRun();
  await mark(run, before[0], { status: 'open' });
  for (const one of before) await mark(run, one, { status: 'fixed', note: 'Done' });
  await mark(person, before[1], { status: 'ignored' });

  expect((await person.run(run)).changes).toMatchObject(
    Array(2).fill({
      kind: 'clickProblem',
      action: 'update',
      before: { status: 'open' },
      after: { status: 'fixed', note: 'Done' },
    }),
  );
  expect((await person.undo(run)).counts).toMatchObject({ reverted: 1, skipped: 1 });
  expect(await list()).toEqual([before[0], { ...before[1], status: 'ignored', note: 'Done' }]);
});

test("another project's problem is not found", async () => {
  await send(1, [problem()]);
  const [{ id }] = await list();
  await start();
  await send(1, [problem()]);
  await person.api.put(`/click-problems/${id}/status`, { status: 'fixed' }).expect(404);
});

test('beyond 5,000 problems a day the rarest become (other), and the list says so', async () => {
  await send(1, [problem(), problem()]);
  for (let batch = 0; batch < 51; batch++) {
    const texts = Array.from({ length: 100 }, (_, index) => `Row ${batch} place ${index}`);
    await send(
      batch + 2,
      texts.map((text) => problem('/', { element: { tag: 'div', text } })),
    );
  }
  await closeAndMoveTo('2027-03-02');
  const { exact, items } = await ok(person.api.get('/click-problems', { limit: 2 }));
  expect([exact, items]).toMatchObject([
    false,
    [
      { element: { text: '(other)' }, clicks: 101 },
      { element: COUPON, clicks: 2 },
    ],
  ]);
});

test('for any traffic, the ranking equals a recount, before and after the close, on any page size', () => {
  const sighting = fc.record({
    visitor: fc.integer({ min: 1, max: 4 }),
    kind: fc.constantFrom('rage', 'dead'),
    text: fc.constantFrom('A', 'B', 'C'),
  });
  const property = fc.asyncProperty(
    fc.array(fc.array(sighting, { maxLength: 10 }), { minLength: 2, maxLength: 2 }),
    async (days) => {
      await start();
      const expected = {};
      for (const [index, sightings] of days.entries()) {
        await closeAndMoveTo(`2027-03-0${index + 1}`);
        for (const { visitor, kind, text } of sightings) {
          await send(visitor, [problem('/', { kind, element: { tag: 'a', text } })]);
          (expected[kind + text] ??= []).push(`${index} ${visitor}`);
        }
      }
      const open = await list();
      expect(
        Object.fromEntries(
          open.map(({ kind, element, clicks, visitors }) => [kind + element.text, [clicks, visitors]]),
        ),
      ).toEqual(
        Object.fromEntries(Object.entries(expected).map(([key, seen]) => [key, [seen.length, new Set(seen).size]])),
      );
      expect(open.map(({ visitors }) => visitors)).toEqual(open.map(({ visitors }) => visitors).sort((a, b) => b - a));

      await closeAndMoveTo('2027-03-03');
      const first = await ok(person.api.get('/click-problems', { limit: 2 }));
      expect([...first.items, ...(first.nextCursor ? await list({ cursor: first.nextCursor }) : [])]).toEqual(open);
    },
  );
  return fc.assert(property, { numRuns: 4 });
});
