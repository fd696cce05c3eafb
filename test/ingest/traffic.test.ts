import { generateTraffic } from '../../src/demo/traffic/generate-traffic.js';
import { Drop } from '../../src/ingest/drops.js';
import { parseEvent } from '../../src/ingest/wire/sent-event.js';
import { scrubUrl } from '../../src/scrubbing/urls.js';

const from = new Date('2027-03-01T00:00:00Z');
const to = new Date('2027-03-08T00:00:00Z');
const generate = (options = {}) => [...generateTraffic({ projectId: 'p', from, to, eventsPerDay: 2000, ...options })];
const eventsOf = (requests) => requests.flatMap(({ body }) => body.events);
const pathsOf = (requests) =>
  new Set(eventsOf(requests).map(({ url }) => scrubUrl(url, { queryKeys: [], numberedPaths: [] })!.path));
const week = generate();

test('a seed decides the traffic', () => {
  expect(JSON.stringify(generate())).toBe(JSON.stringify(week));
  expect(generate({ seed: 2 })[0]).not.toEqual(week[0]);
});

test('it has the size asked for, in order of time and within the range', () => {
  expect(eventsOf(week).length / 14_000).toBeCloseTo(1, 1);
  const instants = [from, ...week.map(({ at }) => at), to].map(Number);
  expect(instants).toEqual(instants.toSorted((one, other) => one - other));
});

test('every event is valid, and every kind comes up', () => {
  const events = eventsOf(week);
  expect(events.map(parseEvent).filter((event) => event instanceof Drop)).toEqual([]);
  expect([...new Set(events.map((event) => event.kind ?? event.name ?? event.type))].sort().join(' ')).toBe(
    'click dead download error outbound pageview purchase rage signup slow',
  );
});

test('evenings are busier than nights, in the given zone', () => {
  const tokyo = generate({ timezone: 'Asia/Tokyo' });
  const at = (localHour) => tokyo.filter(({ at }) => (at.getUTCHours() + 9) % 24 === localHour).length;
  expect(at(20)).toBeGreaterThan(4 * at(3));
});

test('the options shape it, and scrubbing merges no pages', () => {
  expect(pathsOf(generate({ pages: 50 })).size).toBe(50);
  const wide = generate({ pages: 50_000, eventsPerRequest: 1 });
  expect(pathsOf(wide).size).toBe(new Set(eventsOf(wide).map(({ url }) => new URL(url).pathname)).size);
  expect(pathsOf(wide).size).toBeGreaterThan(1000);
  expect(eventsOf(wide)).toHaveLength(wide.length);
});
