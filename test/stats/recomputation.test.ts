import fc from 'fast-check';
import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { click, custom, Traffic, view } from '../support/traffic.js';
import { annotate, naiveRows, RULES } from './naive.js';

// Some days fit in memory, and the others are counted in parts.
const server = useServer({ env: { EVENTS_IN_MEMORY: '15' } });
const METRICS = ['visitors', 'visits', 'pageviews', 'bounceRate', 'visitSeconds', 'clicks', 'events', 'revenue'];
const CALENDAR = ['day', 'week', 'month'];
const VALUES = {
  host: ['example.com', 'shop.example.com'],
  path: ['/a', '/ab', '/c'],
  query: ['page=2', null],
  entryPath: ['/a', '/c', null],
  exitPath: ['/a', '/c', null],
  utmSource: ['news', null],
  utmCampaign: ['spring', 'fall', null],
  browser: ['Chrome', 'Firefox'],
  event: ['signup', 'purchase'],
  'prop:plan': ['pro', 'free', null],
};
const oneOf = (values) => fc.constantFrom(...values);

const anEvent = fc.record({
  wait: oneOf([0, 0, 0, 1, 5000, 60_000, 600_000, 1_740_000, 1_860_000, 5_400_000, 30_000_000]),
  visitor: fc.nat(3),
  type: oneOf(['pageview', 'pageview', 'click', 'custom']),
  host: oneOf(VALUES.host),
  path: oneOf(VALUES.path),
  query: oneOf(VALUES.query),
  utmSource: oneOf(VALUES.utmSource),
  utmCampaign: oneOf(VALUES.utmCampaign),
  text: oneOf(['Buy', 'Help']),
  name: oneOf(VALUES.event),
  plan: oneOf(VALUES['prop:plan']),
  cents: oneOf([0, 10, 1990]),
});

function toSent({ type, host, path, query, utmSource, utmCampaign, text, name, plan, cents }) {
  const search = [query, utmSource && `utm_source=${utmSource}`, utmCampaign && `utm_campaign=${utmCampaign}`];
  const url = `https://${host}${path}?${search.filter(Boolean).join('&')}`;
  if (type !== 'custom') return type === 'click' ? click(url, text) : view(url);
  return custom(url, name, {
    ...(plan && { props: { plan } }),
    ...(cents && { revenue: { amount: cents / 100, currency: 'EUR' } }),
  });
}

const aQuestion = (ruleIds) =>
  fc.record({
    metrics: fc.shuffledSubarray(METRICS, { minLength: 1 }),
    groupBy: fc.shuffledSubarray([...Object.keys(VALUES), ...CALENDAR, 'hour', 'rule'], { maxLength: 2 }),
    filters: fc.array(
      fc.oneof(
        ...Object.entries(VALUES).map(([field, values]) =>
          fc.record({ field: oneOf([field]), op: oneOf(['equals', 'equals', 'notEquals']), value: oneOf(values) }),
        ),
        oneOf([{ field: 'path', op: 'startsWith', value: '/a' }]),
        oneOf(Object.values(ruleIds).map((value) => ({ field: 'rule', op: 'equals', value }))),
      ),
      { maxLength: 2 },
    ),
  });

function check({ rows, exact }, expected, { metrics, groupBy, filters }) {
  const dimensions = [...groupBy, ...filters.map(({ field }) => field)];
  const others = new Set(dimensions.filter((dimension) => !CALENDAR.includes(dimension)));
  if (others.size <= 1 && !others.has('rule') && filters.every(({ op }) => op === 'equals')) expect(exact).toBe(true);

  const keyOf = (row) => JSON.stringify(groupBy.map((dimension) => row[dimension]));
  expect(rows.map(keyOf)).toEqual(expect.arrayContaining([...expected.keys()]));
  const empty = { bounceRate: null, visitSeconds: null, revenue: {} };
  for (const row of rows) {
    for (const metric of metrics) {
      const wanted = (expected.get(keyOf(row)) ?? empty)[metric];
      const isMean = metric === 'bounceRate' || metric === 'visitSeconds';
      if (exact || ['clicks', 'events', 'revenue'].includes(metric)) {
        expect([metric, row[metric]]).toEqual([
          metric,
          isMean && wanted ? expect.closeTo(wanted, 6) : wanted === undefined ? 0 : wanted,
        ]);
      } else if (!isMean) expect(row[metric]).toBeGreaterThanOrEqual(wanted ?? 0);
    }
  }
}

test.each([
  ['Asia/Kathmandu', '2027-01-30T10:00:00Z'],
  ['America/St_Johns', '2027-03-13T20:00:00Z'],
  ['America/Havana', '2027-11-06T20:00:00Z'],
])('in %s, reports equal a recomputation from the events, before and after the close', async (timezone, start) => {
  const seed = fc.readConfigureGlobal().seed + timezone.length;
  await server.setTime(start);
  const traffic = await Traffic.start(server, { timezone });
  const ruleIds = {};
  const addRule = async (name) =>
    (ruleIds[name] = (await ok(traffic.api.post('/rules', { name, conditions: RULES[name].conditions }))).id);

  await addRule('buy');
  let at = Date.parse(start);
  const sent = fc
    .sample(anEvent, { numRuns: 80, seed, unbiased: true })
    .map((event) => ({ ...event, at: (at += event.wait), cents: event.type === 'custom' ? event.cents : 0 }));
  for (const event of sent) await traffic.send(new Date(event.at), event.visitor, toSent(event));
  await addRule('onA');

  const events = annotate(sent, timezone);
  const range = { from: events[0].day, to: events.at(-1).day, limit: 5000 };
  const questions = fc.sample(aQuestion(ruleIds), { numRuns: 60, seed, unbiased: true });
  const askAll = async () => {
    const answers = [];
    for (const question of questions) answers.push((await traffic.api.post('/query', { ...question, ...range })).body);
    return answers;
  };

  const before = await askAll();
  questions.forEach((question, index) => {
    if (before[index].code === 'not_kept') return;
    try {
      check(before[index], naiveRows(events, question, ruleIds), question);
    } catch (error) {
      throw new Error(`${JSON.stringify(question)} gave ${JSON.stringify(before[index])}`, { cause: error });
    }
  });
  expect(before.filter(({ rows }) => rows).length).toBeGreaterThan(20);

  await traffic.closeDays(new Date(at));
  expect(await askAll()).toEqual(before);
  await traffic.closeDays(new Date(at + 2 * 86_400_000));
  expect(await server.sql('SELECT 1 FROM open_event')).toEqual([]);
  expect(await askAll()).toEqual(before);
});
