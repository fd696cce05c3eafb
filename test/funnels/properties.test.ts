import fc from 'fast-check';
import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import {
  beforeAndAfterTheClose,
  dayIn,
  EVENT_NAMES,
  PATHS,
  RULE_TESTS,
  RULES,
  sendTraffic,
  traffic,
  TRAFFIC_STARTS,
} from '../support/trails.js';

// Some days fit in memory, and the others are counted in parts.
const server = useServer({ now: TRAFFIC_STARTS, env: { EVENTS_IN_MEMORY: '25' } });

const SPLITS = ['day', 'source', 'utmCampaign', 'entryPath', 'device', 'browser', 'country'];

const step = fc.oneof(
  fc.record(
    {
      type: fc.constant('page'),
      path: fc.constantFrom(...PATHS, '/a*', '*'),
      host: fc.constantFrom('example.com', '*.example.com'),
    },
    { requiredKeys: ['type', 'path'] },
  ),
  fc.record({ type: fc.constant('rule'), ruleId: fc.nat(RULES.length - 1) }),
  fc.record({ type: fc.constant('event'), name: fc.constantFrom(...EVENT_NAMES) }),
);
const funnels = fc.array(fc.array(step, { minLength: 2, maxLength: 5 }), { minLength: 3, maxLength: 4 });

const matches = (pattern: string, text: string) => new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text);

function fills(step, event) {
  if (step.type === 'rule') return event.type === 'click' && RULE_TESTS[step.ruleId](event);
  if (step.type === 'event') return event.type === 'custom' && event.name === step.name;
  return event.type === 'pageview' && matches(step.path, event.path) && matches(step.host ?? '*', event.host);
}

/** For each visitor and day that entered: the steps taken, and the attributes of the first step's visit. */
function attempts(steps, visits) {
  const byVisitor = new Map();
  for (const visit of visits) {
    const key = `${visit.day} ${visit.person}`;
    const { path = null, campaign = null } = visit.events.find(({ type }) => type === 'pageview') ?? {};
    const arrival = { entryPath: path, utmCampaign: campaign, source: campaign && `${campaign}-mail` };
    for (const event of visit.events) {
      const attempt = byVisitor.get(key) ?? { ...visit, ...arrival, taken: 0 };
      if (attempt.taken < steps.length && fills(steps[attempt.taken], event)) {
        byVisitor.set(key, { ...attempt, taken: attempt.taken + 1 });
      }
    }
  }
  return [...byVisitor.values()];
}

const byStep = (steps, entered) => steps.map((_, index) => entered.filter(({ taken }) => taken > index).length);

test('every funnel and split equals a naive count, before and after the close', async () => {
  let completed = 0;
  const property = fc.asyncProperty(traffic, funnels, async ({ timezone, batches }, drafts) => {
    await server.setTime(TRAFFIC_STARTS);
    const project = await server.createProject({ timezone });
    const api = (await server.connect([project])).api.in(project);
    const rules = await Promise.all(RULES.map((rule) => ok(api.post('/rules', rule))));
    const withIds = (steps) => steps.map((one) => ({ ...one, ruleId: rules[one.ruleId]?.id }));
    const made = await Promise.all(
      drafts.map((steps) => ok(api.post('/funnels', { name: 'F', steps: withIds(steps) }))),
    );
    const { visits, now } = await sendTraffic(server, project, batches);
    const range = { from: dayIn(timezone, Date.parse(TRAFFIC_STARTS)), to: dayIn(timezone, now) };

    const preview = await ok(api.post('/funnels/preview', { steps: withIds(drafts[0]) }));
    const enteredToday = attempts(drafts[0], visits).filter(({ day }) => day === range.to);
    expect(preview.steps.map(({ visitors }) => visitors)).toEqual(byStep(drafts[0], enteredToday));

    await beforeAndAfterTheClose(server, project, now, async () => {
      for (const [index, steps] of drafts.entries()) {
        const entered = attempts(steps, visits);
        completed += byStep(steps, entered).at(-1);
        for (const groupBy of [undefined, ...SPLITS]) {
          const report = await ok(api.get(`/funnels/${made[index].id}/report`, { ...range, groupBy }));
          expect(report.steps.map(({ visitors }) => visitors)).toEqual(byStep(steps, entered));
          expect(report.missingDays).toEqual([]);
          if (!groupBy) continue;
          const inGroup = (value) => entered.filter((attempt) => attempt[groupBy] === value);
          const expected = entered.map((attempt) => [attempt[groupBy], byStep(steps, inGroup(attempt[groupBy]))]);
          const groups = report.groups.filter(({ visitors }) => visitors[0] > 0);
          expect(new Map(groups.map(({ value, visitors }) => [value, visitors]))).toEqual(new Map(expected));
        }
      }
    });
  });
  await fc.assert(property, { numRuns: 5, endOnFailure: true });
  expect(completed).toBeGreaterThan(0);
}, 120_000);
