import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { EMPTY, newScene, textIs, VISITORS } from '../support/setup.js';

const server = useServer();
let person, agent, setLimits;

beforeEach(async () => ({ person, agent, setLimits } = await newScene(server)));

const via = (rule: string) => [
  { type: 'page', path: '/' },
  { type: 'rule', rule },
];
const layout = (y: number) => ({ x: 0, y, w: 12, h: 4 });
const SETUP = {
  rules: [
    { key: 'buy', name: 'Buy', conditions: textIs('Buy') },
    { key: 'buy-2', name: 'Buy', conditions: textIs('Buy now') },
  ],
  funnels: [{ key: 'checkout', name: 'Checkout', steps: via('buy-2') }],
  dashboards: [
    {
      name: 'Sales',
      description: null,
      widgets: [
        { title: 'Same', query: { type: 'funnel', funnel: 'checkout' }, layout: layout(0) },
        {
          title: 'Same',
          query: { ...VISITORS, filters: [{ field: 'rule', op: 'equals', value: 'buy' }] },
          layout: layout(4),
        },
        { title: 'After buying', query: { type: 'journeys', start: 'rule:buy-2' }, layout: layout(8) },
      ],
    },
  ],
  annotations: [{ day: '2027-01-31', text: 'Release' }],
};

const apply = (setup, options = {}) => agent.api.post('/setup/apply', { setup, dryRun: false, ...options });
const exported = () => ok(person.api.get('/setup'));
const runs = async () => (await ok(person.api.get('/setup-runs'))).items;

test('it previews by default, and then nothing changes', async () => {
  const answer = await agent.api.post('/setup/apply', { setup: SETUP }).expect(200);
  expect(answer.body).toMatchObject({ dryRun: true, created: 8 });
  expect([answer.get('X-Setup-Run-ID'), await runs(), await person.lists()]).toEqual([undefined, [], EMPTY]);
});

test('it is one run, exports as it was given, changes nothing the second time, and is undone to empty', async () => {
  await apply(SETUP).expect(200);
  expect(await exported()).toEqual(SETUP);
  expect(await ok(apply(SETUP))).toMatchObject({ unchanged: 8, changes: [] });

  const [run, ...others] = await runs();
  expect([run.changeCount, others]).toEqual([8, []]);
  await person.undo(run);
  expect(await person.lists()).toEqual(EMPTY);
});

test('it matches by name and order, updates in place, and deletes nothing', async () => {
  await apply(SETUP);
  const before = await person.lists();
  const rules = [SETUP.rules[0], { name: 'Buy', conditions: textIs('Order') }];
  const report = await ok(apply({ rules, dashboards: [{ name: 'Sales', widgets: [] }], annotations: [] }));

  expect(report.changes).toEqual([
    { kind: 'rule', itemId: before.rules[1].id, name: 'Buy', action: 'update', fields: ['conditions'] },
  ]);
  expect(await person.lists()).toEqual({
    ...before,
    rules: [before.rules[0], { ...before.rules[1], conditions: textIs('Order') }],
  });
});

test('a reference may be a name, or the key of an item that the document leaves out', async () => {
  const stored = await person.rule('Add to cart');
  const rules = [{ name: 'Pay now', conditions: textIs('Pay') }];
  await apply({
    rules,
    funnels: [
      { name: 'A', steps: via('add-to-cart') },
      { name: 'B', steps: via('Pay now') },
    ],
  }).expect(200);
  const lists = await person.lists();
  expect(lists.funnels.map(({ steps }) => steps[1].ruleId)).toEqual([stored.id, lists.rules[1].id]);
});

test('prune deletes what the given lists lack, and only the end state must fit the limits', async () => {
  await apply(SETUP);
  await setLimits({ rules: 2 });
  const setup = {
    rules: [{ key: 'order', name: 'Order', conditions: textIs('Order') }],
    funnels: [{ ...SETUP.funnels[0], steps: via('order') }],
    dashboards: [{ ...SETUP.dashboards[0], widgets: SETUP.dashboards[0].widgets.slice(0, 1) }],
  };
  expect((await apply(setup).expect(409)).body.code).toBe('plan_limit');
  expect(await ok(apply(setup, { prune: true }))).toMatchObject({ created: 1, updated: 1, deleted: 4 });
  expect(await exported()).toEqual({ ...setup, annotations: SETUP.annotations });
});

test.each([
  ['an unknown key', { funnels: [{ name: 'A', steps: via('nope') }] }, 'missing_reference', 'setup.funnels.0: No rule'],
  ['a name of two rules', { funnels: [{ name: 'A', steps: via('Buy') }] }, 'missing_reference', 'Several rules'],
  ['a key used twice', { rules: [SETUP.rules[0], SETUP.rules[0]] }, 'invalid_input', 'setup.rules.1.key'],
  [
    'an unknown field',
    { annotations: [{ day: '2027-01-01', text: 'a', id: 1 }] },
    'invalid_input',
    'setup.annotations.0.id',
  ],
  [
    'a path that could never match',
    { funnels: [{ name: 'A', steps: [{ type: 'page', path: '/a/12345' }, via('buy')[1]] }] },
    'invalid_input',
    'setup.funnels.0.steps.0.path',
  ],
])('with %s it names the place, and nothing is written', async (_, fault, code, place) => {
  const { body } = await apply({ ...SETUP, ...fault }).expect(400);
  expect(body).toMatchObject({ code, detail: expect.stringContaining(place) });
  expect([await person.lists(), await runs()]).toEqual([EMPTY, []]);
});
