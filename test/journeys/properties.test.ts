import fc from 'fast-check';
import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import {
  beforeAndAfterTheClose,
  dayIn,
  RULE_TESTS,
  RULES,
  sendTraffic,
  traffic,
  TRAFFIC_STARTS,
} from '../support/trails.js';

// Some days fit in memory, and the others are counted in parts.
const server = useServer({ now: TRAFFIC_STARTS, env: { EVENTS_IN_MEMORY: '25' } });

function named(event, rules) {
  if (event.type !== 'click') {
    return event.type === 'custom' ? { type: 'event', name: event.name } : { type: 'page', name: event.path };
  }
  const rule = rules.find((_, index) => RULE_TESTS[index](event));
  return rule ? { type: 'rule', name: rule.name, ruleId: rule.id } : { type: 'click', name: event.text };
}

function naiveJourneys(visits, rules, isPoint, side: string, length: number) {
  const counts = {};
  for (const { events } of visits) {
    const at = events.findIndex(isPoint);
    if (at < 0) continue;
    const window = side === 'end' ? events.slice(0, at + 1).slice(-length) : events.slice(at, at + length);
    const key = JSON.stringify(window.map((event) => named(event, rules)));
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return counts;
}

test('every journey equals a naive count, before and after the close', async () => {
  const ruleCount = fc.integer({ min: 1, max: RULES.length });
  const length = fc.integer({ min: 1, max: 4 });
  const property = fc.asyncProperty(traffic, ruleCount, length, async ({ timezone, batches }, count, shorter) => {
    await server.setTime(TRAFFIC_STARTS);
    const project = await server.createProject({ timezone });
    const api = (await server.connect([project])).api.in(project);
    const rules = [];
    for (const rule of RULES.slice(0, count)) rules.push(await ok(api.post('/rules', rule)));
    const { visits, now } = await sendTraffic(server, project, batches);
    const [first, to] = [dayIn(timezone, Date.parse(TRAFFIC_STARTS)), dayIn(timezone, now)];

    const points = [
      ['/a', ({ type, path }) => type === 'pageview' && path === '/a'],
      ['event:Buy', ({ name }) => name === 'Buy'],
      ...rules.map(({ id }, index) => [`rule:${id}`, (event) => event.type === 'click' && RULE_TESTS[index](event)]),
    ];
    const questions = [
      ['start', undefined, () => true],
      ...points.flatMap((point) => [
        ['start', ...point],
        ['end', ...point],
      ]),
    ];
    await beforeAndAfterTheClose(server, project, now, async () => {
      for (const [side, point, isPoint] of questions) {
        for (const { from, steps } of [{ from: first }, { from: to, steps: shorter }]) {
          const report = await ok(api.get('/journeys', { from, to, [side]: point, steps }));
          const inRange = visits.filter(({ day }) => day >= from);
          const found = Object.fromEntries(report.items.map((item) => [JSON.stringify(item.steps), item.visits]));
          expect(found).toEqual(naiveJourneys(inRange, rules, isPoint, side, steps ?? 5));
          expect(report.totalVisits).toBe(inRange.filter(({ events }) => events.some(isPoint)).length);
          expect(report.exact).toBe(true);
          const counts = report.items.map((item) => item.visits);
          expect(counts).toEqual(counts.toSorted((one, other) => other - one));
        }
      }
    });
  });
  await fc.assert(property, { numRuns: 5, endOnFailure: true });
}, 120_000);
