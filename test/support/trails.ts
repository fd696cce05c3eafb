// Random traffic for funnels and journeys, with all that a naive recomputation needs to know about each event.
import fc from 'fast-check';
import { ok } from './api.js';
import { BROWSER, browserAt, postEvents, view } from './events.js';
import type { TestServer } from './server.js';

const PHONE = 'Mozilla/5.0 (Android 14; Mobile; rv:132.0) Gecko/132.0 Firefox/132.0';
// The addresses are only ever text in a header.
const PEOPLE = [
  { address: '203.0.113.1', userAgent: BROWSER, device: 'desktop' },
  { address: '203.0.113.1', userAgent: PHONE, device: 'mobile' },
  { address: '81.2.69.142', userAgent: BROWSER, device: 'desktop' },
];

export const PATHS = ['/', '/a', '/a/b_c', '/a/bxc'];
export const EVENT_NAMES = ['signup', 'Buy'];

export const click = (text: string, path = '/', tag = 'button') => ({
  ...view(path),
  type: 'click',
  element: { tag, text },
});
export const custom = (name: string, path = '/') => ({ ...view(path), type: 'custom', name });

export const RULES = [
  { name: 'Buy on a', conditions: [cond('text', 'equals', 'BUY'), cond('path', 'startsWith', '/a')] },
  { name: 'Buy', conditions: [cond('text', 'contains', 'buy')] },
  { name: 'Buy', conditions: [cond('tag', 'notEquals', 'button')] },
];

/** What `RULES` mean, said again without the product's code. */
export const RULE_TESTS = [
  ({ text, path }) => text === 'Buy' && path.startsWith('/a'),
  ({ text }) => text === 'Buy',
  ({ tag }) => tag !== 'button',
];

function cond(field: string, op: string, value: string) {
  return { field, op, value };
}

const place = { host: fc.constantFrom('example.com', 'shop.example.com'), path: fc.constantFrom(...PATHS) };
const pageview = fc.record({
  ...place,
  type: fc.constant('pageview'),
  campaign: fc.constantFrom(null, 'spring', 'fall'),
});
const element = { ...place, text: fc.constantFrom('Buy', 'Help'), tag: fc.constantFrom('button', 'a') };
const event = fc.oneof(
  { weight: 5, arbitrary: pageview },
  { weight: 3, arbitrary: fc.record({ ...element, type: fc.constant('click') }) },
  { weight: 2, arbitrary: fc.record({ ...place, type: fc.constant('custom'), name: fc.constantFrom(...EVENT_NAMES) }) },
  { weight: 1, arbitrary: fc.record({ ...element, type: fc.constant('problem') }) },
);

export const traffic = fc.record({
  timezone: fc.constantFrom('UTC', 'Asia/Kathmandu', 'Pacific/Kiritimati', 'America/St_Johns', 'America/Havana'),
  batches: fc.array(
    fc.record({
      afterMinutes: fc.constantFrom(0, 1, 10, 29, 31, 200, 700),
      person: fc.nat(PEOPLE.length - 1),
      events: fc.array(event, { minLength: 1, maxLength: 6 }),
    }),
    { minLength: 15, maxLength: 30 },
  ),
});

/** The clocks of Havana and St John's change on the day after. */
export const TRAFFIC_STARTS = '2027-03-13T09:00:00Z';

export const dayIn = (timezone: string, instant: number) =>
  new Intl.DateTimeFormat('en-CA', { timeZone: timezone }).format(instant);

function asSent({ type, host, path, campaign, text, tag, name }) {
  const url = `https://${host}${path}${campaign ? `?utm_campaign=${campaign}&utm_source=${campaign}-mail` : ''}`;
  return { type, url, name, element: text && { tag, text }, kind: type === 'problem' ? 'dead' : undefined };
}

/** Sends the batches, and returns the visits that they make, oldest first, and the time at the end. */
export async function sendTraffic(server: TestServer, project, batches) {
  const visits = [];
  let now = Date.parse(TRAFFIC_STARTS);
  for (const { afterMinutes, person, events } of batches) {
    now += afterMinutes * 60_000;
    await server.call('platform/clock#Clock', 'set', new Date(now));
    const { address, userAgent, device } = PEOPLE[person];
    const answer = await ok(postEvents(browserAt(server.anonymous, address, userAgent), project, events.map(asSent)));
    expect(answer.accepted).toBe(events.length);

    const day = dayIn(project.timezone, now);
    const moves = events.filter(({ type }) => type !== 'problem');
    if (moves.length === 0) continue;
    const visit = visits.findLast((other) => other.person === person && other.day === day);
    if (visit && now - visit.lastAt <= 30 * 60_000) {
      Object.assign(visit, { lastAt: now, events: [...visit.events, ...moves] });
    } else {
      const traits = {
        device,
        browser: userAgent === PHONE ? 'Firefox' : 'Chrome',
        country: person === 2 ? 'GB' : null,
      };
      visits.push({ person, day, lastAt: now, events: moves, ...traits });
    }
  }
  return { visits, now };
}

/** Runs `check` with every day open, with all but today closed, and with every day closed. */
export async function beforeAndAfterTheClose(server: TestServer, project, now: number, check: () => Promise<void>) {
  await server.setTime(new Date(now));
  await check();
  await server.runJobs();
  await check();
  await server.setTime(new Date(now + 2 * 86_400_000));
  await server.runJobs();
  expect(await server.sql('SELECT 1 FROM open_event WHERE project_id = $1', [project.id])).toEqual([]);
  await check();
}

/** One visitor's events, in one request. */
export const visit = (server: TestServer, project, person: number, events: object[]) =>
  ok(postEvents(browserAt(server.anonymous, `203.0.113.${person}`), project, events));
