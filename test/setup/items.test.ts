import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { newScene, pathOf, showing, stepsVia, textIs, VISITORS } from '../support/setup.js';

const server = useServer({ now: '2027-03-01T08:00:00Z' });
let person, setLimits;

beforeEach(async () => ({ person, setLimits } = await newScene(server)));

const storedConditions = async (...conditions) =>
  (await ok(person.api.post('/rules', { name: 'Rule', conditions }))).conditions;
const refusal = async (request, status = 400) =>
  (await request.expect(status).expect('Content-Type', /problem\+json/)).body;

describe('canonical form', () => {
  test('text is trimmed and in NFC, and an empty description is none', async () => {
    const dashboard = await ok(person.api.post('/dashboards', { name: ' Cafe\u0301 ', description: '  ' }));
    expect(dashboard).toMatchObject({ name: 'Café', description: null });
    await person.edit('dashboards', dashboard, { description: 'Some' });
    expect((await person.edit('dashboards', dashboard, { name: 'Other' })).description).toBe('Some');
    expect((await person.edit('dashboards', dashboard, { description: '' })).description).toBeNull();
  });

  test('conditions are a set', async () => {
    const [text] = textIs('Buy now');
    const tag = { field: 'tag', op: 'equals', value: 'button' };
    expect(await storedConditions(text, { ...tag, value: 'BUTTON' }, ...textIs('buy   NOW'))).toEqual(
      await storedConditions(tag, text),
    );
  });

  test.each([
    ['path', 'equals', '/about/', '/about'],
    ['path', 'equals', '/blog/%E8%AE%BA%E6%96%87', '/blog/论文'],
    ['path', 'equals', '/orders/:id', '/orders/:id'],
    ['path', 'startsWith', '/blog/', '/blog/'],
    ['path', 'startsWith', '/blog/2026', '/blog/2026'],
    ['path', 'contains', 'caf%C3%A9', 'café'],
    ['path', 'matches', '/blog/2026/*', '/blog/2026/*'],
    ['path', 'matches', '*/checkout/', '*/checkout'],
    ['path', 'equals', '/#/home', '/#/home'],
    ['host', 'equals', 'Bücher.Example', 'xn--bcher-kva.example'],
    ['host', 'equals', 'https://Shop.example.com:8443/', 'shop.example.com'],
    ['href', 'equals', 'https://example.org/docs/', 'https://example.org/docs'],
  ])('%s %s %s is stored as %s', async (field, op, value, stored) => {
    expect(await storedConditions({ field, op, value })).toEqual([{ field, op, value: stored }]);
  });

  test.each([
    ['elementId', 'equals', 'order-4821337', 'order-:id'],
    ['path', 'equals', '/users/48213/settings', '/users/:id/settings'],
    ['path', 'startsWith', '/users/48213', '/users/:id'],
    ['path', 'matches', '/users/48213/*', '/users/:id/*'],
    ['path', 'equals', '/unsubscribe/a@b.example', '/unsubscribe/:email'],
    ['path', 'equals', '/search?q=shoes', 'as /search'],
    ['path', 'equals', 'https://example.com/a', 'starts with /'],
    ['text', 'equals', 'Write to a@b.example', 'Write to :email'],
    ['href', 'equals', '/orders/48213', '/orders/:id'],
  ])('%s %s %s is refused, naming %s', async (field, op, value, named) => {
    const { errors } = await refusal(person.api.post('/rules', { name: 'Rule', conditions: [{ field, op, value }] }));
    expect(errors).toEqual([{ field: 'conditions.0.value', message: expect.stringContaining(named) }]);
  });

  test("a project's numbered paths are not refused", async () => {
    const steps = [
      { type: 'page', path: '/products/42' },
      { type: 'event', name: 'purchase' },
    ];
    expect((await refusal(person.api.post('/funnels', { name: 'Sale', steps }))).detail).toContain('/products/:id');
    await ok(person.api.patch('', { numberedPaths: ['/products/*'] }));
    expect((await ok(person.api.post('/funnels', { name: 'Sale', steps }))).steps).toEqual(steps);
  });

  test("a widget's query has one spelling of empty", async () => {
    const query = { ...VISITORS, metrics: ['visitors', 'visitors'], groupBy: [], filters: [] };
    expect((await person.widget(await person.dashboard(), 'Widget', query)).query).toEqual(VISITORS);
  });
});

describe('invalid input names its field', () => {
  const page = { type: 'page', path: '/' };
  test.each([
    ['/rules', { conditions: textIs('a') }, 'name', 'is required'],
    ['/rules', { name: 'a\u0000', conditions: textIs('a') }, 'name', 'valid Unicode'],
    ['/rules', { name: 'a', conditions: [] }, 'conditions', '1 to 20'],
    ['/rules', { name: 'a', conditions: [[]] }, 'conditions', 'must be an object'],
    [
      '/rules',
      { name: 'a', conditions: [{ field: 'colour', op: 'equals', value: 'a' }] },
      'conditions.0.field',
      'one of host, path',
    ],
    ['/rules', { name: 'a', conditions: [{ ...textIs('a')[0], extra: 1 }] }, 'conditions.0.extra', 'not a known field'],
    ['/rules', { name: 'a', conditions: textIs('a'), constructor: 1 }, 'constructor', 'not a known field'],
    ['/funnels', { name: 'a', steps: [page] }, 'steps', '2 to 10'],
    ['/funnels', { name: 'a', steps: [page, { type: 'rule' }] }, 'steps.1.type', 'needs ruleId'],
    ['/funnels', { name: 'a', steps: [page, { ...page, name: 'a' }] }, 'steps.1.type', 'takes no name'],
    ['/annotations', { day: '2027-02-30', text: 'a' }, 'day', 'YYYY-MM-DD'],
    ['/dashboards', [], 'body', 'JSON object'],
    ['/dashboards', { name: JSON.parse('['.repeat(50) + ']'.repeat(50)) }, 'body', 'nests deeper'],
  ])('%s %j', async (path, input, field, message) => {
    const { code, errors } = await refusal(person.api.post(path, input));
    expect({ code, errors }).toEqual({
      code: 'invalid_input',
      errors: [{ field, message: expect.stringContaining(message) }],
    });
  });

  test('null does not pass for a required field in a PATCH', async () => {
    const rule = await person.rule();
    expect((await refusal(person.api.patch(`/rules/${rule.id}`, { name: null }))).errors[0].field).toBe('name');
  });
});

describe('references', () => {
  test("must be to the project's own items", async () => {
    const foreign = await (await newScene(server)).person.rule();
    const dashboard = await person.dashboard();
    const filters = [{ field: 'rule', op: 'equals', value: foreign.id }];
    for (const [path, input] of [
      ['/funnels', { name: 'a', steps: stepsVia(foreign) }],
      [`/dashboards/${dashboard.id}/widgets`, { title: 'a', query: showing(foreign) }],
      [`/dashboards/${dashboard.id}/widgets`, { title: 'a', query: { ...VISITORS, filters } }],
      [`/dashboards/${dashboard.id}/widgets`, { title: 'a', query: { type: 'journeys', start: `rule:${foreign.id}` } }],
    ]) {
      expect((await refusal(person.api.post(path, input))).code).toBe('missing_reference');
    }
    await person.api.get(`/rules/${foreign.id}`).expect(404);
  });

  test('stop a delete, and are listed', async () => {
    const rule = await person.rule();
    const funnel = await person.funnel(rule, 'Checkout');
    const filters = [{ field: 'rule', op: 'equals', value: rule.id }];
    const widget = await person.widget(await person.dashboard(), 'Buyers', { ...VISITORS, filters });
    expect(await refusal(person.api.delete(`/rules/${rule.id}`), 409)).toMatchObject({
      code: 'in_use',
      usedBy: [
        { kind: 'funnel', id: funnel.id, name: 'Checkout' },
        { kind: 'widget', id: widget.id, name: 'Buyers' },
      ],
    });
  });
});

test('a limit stops creates, may be below what is there, and leaves edits alone', async () => {
  const rule = await person.rule();
  await person.rule();
  await setLimits({ rules: 1 });
  expect((await refusal(person.api.post('/rules', { name: 'a', conditions: textIs('a') }), 409)).code).toBe(
    'plan_limit',
  );
  await person.edit('rules', rule, { name: 'Still editable' });
});

test('lists are oldest first within one millisecond and when the clock steps back, and page without gaps', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `Rule ${index}`);
  for (const [index, name] of names.entries()) {
    if (index === 8) await server.setTime('2027-03-01T07:59:00Z');
    await person.rule(name);
  }
  const listed = [];
  for (let cursor; cursor !== null;) {
    const page = await ok(person.api.get('/rules', { limit: 5, cursor }));
    listed.push(...page.items.map(({ name }) => name));
    cursor = page.nextCursor;
  }
  expect(listed).toEqual(names);
  await person.api.get('/rules', { cursor: 'nonsense' }).expect(400);
  await person.api.get('/rules', { limit: 501 }).expect(400);
});

test('an item sorts after one that a replica with a fast clock made', async () => {
  const first = await person.rule('First');
  await server.sql(`UPDATE rule SET created_at = created_at + interval '1 minute', id = $2 WHERE id = $1`, [
    first.id,
    `ffffffff${first.id.slice(8)}`,
  ]);
  await person.rule('Second');
  expect((await person.lists()).rules.map(({ name }) => name)).toEqual(['First', 'Second']);
});

test('annotations are listed by range', async () => {
  for (const day of ['2027-01-01', '2027-01-15', '2027-02-01'])
    await ok(person.api.post('/annotations', { day, text: day }));
  const { items } = await ok(person.api.get('/annotations', { from: '2027-01-15', to: '2027-01-31' }));
  expect(items).toMatchObject([{ day: '2027-01-15' }]);
  await person.api.get('/annotations', { from: '2027-02-01', to: '2027-01-01' }).expect(400);
});

describe('layout', () => {
  test('is the next free place unless given, and no other widget ever moves', async () => {
    const dashboard = await person.dashboard();
    const widgets = [await person.widget(dashboard), await person.widget(dashboard), await person.widget(dashboard)];
    expect(widgets.map(({ layout: { x, y } }) => [x, y])).toEqual([
      [0, 0],
      [6, 0],
      [0, 4],
    ]);

    await person.edit('widgets', widgets[0], { layout: widgets[2].layout });
    expect((await person.widget(dashboard)).layout).toEqual(widgets[0].layout);
    expect(await ok(person.api.get(pathOf('widgets', widgets[2])))).toEqual(widgets[2]);
  });

  test('of many widgets changes at once, or not at all', async () => {
    const dashboard = await person.dashboard();
    const [own, foreign] = [await person.widget(dashboard), await person.widget(await person.dashboard())];
    const layout = { x: 2, y: 2, w: 10, h: 2 };
    const arrange = (...widgets) => person.api.put(`/dashboards/${dashboard.id}/layout`, { widgets });

    await arrange({ widgetId: own.id, ...layout }, { widgetId: foreign.id, ...layout }).expect(404);
    expect((await refusal(arrange({ widgetId: own.id, ...layout, x: 3 }))).detail).toContain('12 columns');
    expect((await ok(person.api.get(`/dashboards/${dashboard.id}`))).widgets).toEqual([own]);
    expect((await ok(arrange({ widgetId: own.id, ...layout }))).widgets).toEqual([{ ...own, layout }]);
  });
});

test('a widget that no report could answer is refused, and one that a range cannot answer costs only itself', async () => {
  const dashboard = await person.dashboard();
  const query = { ...VISITORS, groupBy: ['path', 'country', 'device'] };
  expect((await refusal(person.api.post(`/dashboards/${dashboard.id}/widgets`, { title: 'a', query }))).code).toBe(
    'not_kept',
  );

  await person.widget(dashboard, 'Hours', { ...VISITORS, groupBy: ['hour'] });
  await person.widget(dashboard);
  const { widgets } = await ok(
    person.api.get(`/dashboards/${dashboard.id}/data`, { from: '2000-01-01', to: '2027-03-01' }),
  );
  expect(widgets).toMatchObject([{ error: { code: 'invalid_input' } }, { stats: { rows: [{ visitors: 0 }] } }]);
});
