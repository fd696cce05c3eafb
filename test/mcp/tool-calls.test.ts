import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import { connectAgent } from '../support/mcp.js';
import { addKey, addPerson } from '../support/people.js';
import { useServer } from '../support/server.js';
import { EMPTY, newScene, stepsVia, textIs, VISITORS } from '../support/setup.js';

const server = useServer();
const RULE = { name: 'Buy', conditions: textIs('Buy') };
let key, person, mcp, projectId, setLimits;

beforeEach(async () => {
  const scene = await newScene(server);
  ({ key, person, setLimits } = scene);
  projectId = scene.project.id;
  mcp = await connectAgent(server.url, key.token);
});
afterEach(() => mcp.client.close());

const call = (name, args = {}) => mcp.call(name, { projectId, ...args });
const tokensOf = (result) => encode(JSON.stringify(result)).length;

test('a write says which run it joined and that it can be undone, in both forms of its result', async () => {
  const { setupRunId } = await call('start_setup_run', { label: 'Task' });
  const { content, structuredContent } = await mcp.attempt('create_rule', { projectId, setupRunId, ...RULE });
  expect(structuredContent).toMatchObject({
    ...RULE,
    setupRunId,
    aboutUndo: expect.stringContaining('undo_setup_run'),
  });
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  expect(await call('delete_rule', { setupRunId, ruleId: structuredContent.id })).toMatchObject({
    deleted: true,
    setupRunId,
  });
});

test('a write outside a run gets its own, and has none only if it changed nothing', async () => {
  const { id: ruleId, setupRunId } = await call('create_rule', RULE);
  expect((await call('update_rule', { ruleId, name: 'Buy' })).setupRunId).toBeNull();
  expect(await call('undo_setup_run', { setupRunId })).toMatchObject({ dryRun: true, setupRunId });
  expect((await call('undo_setup_run', { setupRunId, dryRun: false })).aboutUndo).toContain('To redo');
  expect(await person.lists()).toEqual(EMPTY);
});

test('objects sent as text and nulls for absent arguments are read as meant, and a meaningful null is kept', async () => {
  const dashboard = await call('create_dashboard', { name: '["text"]', description: 'Some', setupRunId: null });
  const dashboardId = dashboard.id;
  expect(await call('update_dashboard', { dashboardId, name: null, description: null })).toMatchObject({
    name: '["text"]',
    description: null,
  });

  const query = { ...VISITORS, filters: [{ field: 'country', op: 'equals', value: null }] };
  const widget = await call('create_widget', {
    dashboardId,
    title: '42',
    query: JSON.stringify({ ...query, chart: null }),
    layout: null,
  });
  expect([widget.title, widget.query]).toEqual(['42', query]);
  expect((await call('list_dashboards', { limit: '1', cursor: null })).items).toHaveLength(1);
});

test.each([
  [
    'create_rule',
    { name: 'a', conditions: [{ field: 'text', op: 'is', value: 'a' }] },
    /conditions\.0\.op must be one of equals, /,
  ],
  ['create_rule', { ...RULE, colour: 'red' }, /colour is not an argument of create_rule, which takes projectId, /],
  ['create_rule', { ...RULE, setupRunId: crypto.randomUUID() }, /^run_not_found: .*Start one/],
  ['create_rule', { ...RULE, setupRunId: 'a\r\nb' }, /setupRunId must be a UUID/],
  ['list_rules', { limit: '['.repeat(50_000) + ']'.repeat(50_000) }, /limit must be one value/],
  ['create_rule', { name: 'a', conditions: '['.repeat(50_000) + ']'.repeat(50_000) }, /nests deeper than/],
  ['get_rule', {}, /ruleId is required/],
  ['get_rule', { ruleId: '../funnels' }, /ruleId must be a UUID/],
  ['get_rule', { ruleId: crypto.randomUUID() }, /^not_found: .*List its rules/],
  ['list_rules', { projectId: crypto.randomUUID() }, /^not_found: .*List the projects/],
  ['list_rules', { cursor: 'x'.repeat(100_000) }, /cursor must have at most 200 characters/],
])('a refused %s says how to fix the call (%#)', async (name, args, text) => {
  const { isError, content } = await mcp.attempt(name, { projectId, ...args });
  expect([isError, content[0].text]).toEqual([true, expect.stringMatching(text)]);
});

test('a refusal carries its details in the text too', async () => {
  const rule = await person.rule();
  const funnel = await person.funnel(rule);
  const { content } = await mcp.attempt('delete_rule', { projectId, ruleId: rule.id });
  expect(content[0].text).toMatch(new RegExp(`^in_use: [^]*${funnel.id}`));
});

test('a failure inside the server leaks nothing', async () => {
  await server.sql('ALTER TABLE annotation RENAME TO hidden');
  const result = await mcp
    .attempt('list_annotations', { projectId })
    .finally(() => server.sql('ALTER TABLE hidden RENAME TO annotation'));
  expect(result.isError).toBe(true);
  expect(JSON.stringify(result)).not.toMatch(/relation|SELECT|\.js/);
});

test('large results are paged or cut well under 10,000 tokens, with skips first and the rest counted', async () => {
  await setLimits({ rules: 2000 });
  const rules = Array.from({ length: 600 }, (_, index) => ({
    name: `规则 ${index}`,
    conditions: textIs(`Button ${index}`),
  }));
  const applied = await call('apply_setup', { setup: { rules }, dryRun: false });
  const { setupRunId } = applied;

  const pages = [];
  for (let cursor; cursor !== null; cursor = pages.at(-1).nextCursor)
    pages.push(await call('list_rules', { limit: 500, cursor }));
  const listed = pages.flatMap(({ items }) => items);
  expect(listed.map(({ name }) => name)).toEqual(rules.map(({ name }) => name));

  const parts = [];
  for (let cursor; cursor !== null; cursor = parts.at(-1).nextCursor)
    parts.push(await call('export_setup', { cursor }));
  expect(parts.flatMap((part) => part.rules)).toEqual((await ok(person.api.get('/setup'))).rules);
  const withPart = await mcp.attempt('apply_setup', { projectId, setup: parts[0], prune: true });
  expect(withPart.content[0].text).toContain('setup.nextCursor is not a known field');

  await person.edit('rules', listed.at(-1), { name: 'Mine' });
  const outdated = await mcp.attempt('export_setup', { projectId, cursor: parts[0].nextCursor });
  expect(outdated.content[0].text).toContain('start again');
  const report = await call('undo_setup_run', { setupRunId, dryRun: false });
  expect(report).toMatchObject({ counts: { skipped: 1, deleted: 599 }, entriesOmitted: 600 - report.entries.length });
  expect(report.entries[0]).toMatchObject({ name: 'Mine', outcome: 'skipped' });

  const run = await call('get_setup_run', { setupRunId });
  const next = await call('get_setup_run', { setupRunId, cursor: run.nextCursor });
  expect(next.changes[0].name).toBe(rules[run.changes.length].name);
  expect(Math.max(...[applied, report, run, ...pages].map(tokensOf))).toBeLessThan(8000);
  expect(Math.max(...parts.map(tokensOf))).toBeLessThan(9000);
});

test('a widget that is too long by itself is cut, and its page leads to the next', async () => {
  await ok(postEvents(browserAt(server.anonymous), { id: projectId }, [view()]));
  const dashboard = await person.dashboard();
  await person.widget(dashboard, 'Hours', { ...VISITORS, groupBy: ['hour'] });
  await person.widget(dashboard, 'Total');

  const first = await call('get_dashboard_data', { dashboardId: dashboard.id, period: '30d' });
  expect(JSON.stringify(first).length).toBeLessThanOrEqual(15_000);
  expect(first.widgets).toMatchObject([{ title: 'Hours', stats: { rowsOmitted: expect.any(Number) } }]);
  const next = await call('get_dashboard_data', { dashboardId: dashboard.id, cursor: first.nextCursor });
  expect(next).toMatchObject({ widgets: [{ title: 'Total' }], nextCursor: null });
});

test('an undo that could take nothing back does not say that it did', async () => {
  const rule = await call('create_rule', RULE);
  await person.edit('rules', rule, { name: 'Mine' });
  const { aboutUndo } = await call('undo_setup_run', { setupRunId: rule.setupRunId, dryRun: false });
  expect(aboutUndo).toContain('changed nothing');
});

test('a long report keeps every loss before it lists what simply goes', async () => {
  const steps = stepsVia(await person.rule('Buy')).with(1, { type: 'rule', rule: 'Buy' });
  const funnels = Array.from({ length: 45 }, (_, index) => ({ name: `Funnel ${index}`, steps }));
  const { setupRunId } = await call('apply_setup', { setup: { funnels }, dryRun: false });

  const report = await call('undo_setup_run', { setupRunId });
  expect(report.losses).toHaveLength(45);
  expect(report.entries.length).toBeLessThan(45);
  expect(report.entriesOmitted).toBe(45 - report.entries.length);
});

test('what a visitor hid in a click problem reaches an agent through no tool', async () => {
  const hidden = '\u{e0049}\u{e0100}\u202e';
  const element = { tag: 'img', text: `Shoe${hidden}` };
  const event = {
    type: 'problem',
    kind: 'error',
    url: `https://example.com/a${hidden}b`,
    message: `No${hidden}`,
    element,
  };
  await ok(postEvents(browserAt(server.anonymous), { id: projectId }, [event]));

  const list = await call('list_click_problems', { period: '7d' });
  const clickProblemId = list.items[0].id;
  const { setupRunId } = await call('set_click_problem_status', { clickProblemId, status: 'ignored' });
  for (const result of [
    list,
    await call('get_click_problem', { clickProblemId }),
    await call('list_setup_runs'),
    await call('get_setup_run', { setupRunId }),
    await call('undo_setup_run', { setupRunId }),
  ]) {
    expect(JSON.stringify(result)).toContain('Shoe');
    expect([...hidden].filter((character) => JSON.stringify(result).includes(character))).toEqual([]);
  }
});

describe('the transport', () => {
  const LIST = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const post = (api) => api.post('/mcp', LIST).accept('application/json, text/event-stream');

  test('keeps no session', async () => {
    expect((await post(key.api).expect(200)).get('Mcp-Session-Id')).toBeUndefined();
    await key.api.get('/mcp').expect(405);
  });

  test('refuses other origins, cookies, ingest keys and revoked keys', async () => {
    await post(key.api.with({ Origin: 'https://elsewhere.example' })).expect(403);
    await post(server.admin).expect(401);
    await post((await server.connect([{ id: projectId }], 'ingest')).api).expect(403);
    await ok(server.admin.delete(`/api/api-keys/${key.id}`));
    await post(key.api).expect(401);
  });

  test('gives each of many calls at once the authority of its own caller', async () => {
    const other = await server.createProject();
    const stranger = await connectAgent(server.url, (await server.connect([other])).token);
    const agents = Array.from({ length: 20 }, (_, index) => (index % 2 ? stranger : mcp));
    const results = await Promise.all(agents.map((agent) => agent.attempt('list_rules', { projectId })));
    expect(results.map(({ isError = false }) => isError)).toEqual(agents.map((agent) => agent === stranger));
    await stranger.client.close();
  });

  test('holds a connection to what it and its person have at each call', async () => {
    const { id: personId, api } = await addPerson(server, { projects: [{ id: projectId }] });
    const { id, token } = await addKey(server, api, [{ id: projectId }]);
    const agent = await connectAgent(server.url, token);
    const refusalOf = async (name, args = {}) =>
      (await agent.attempt(name, { projectId, ...args })).structuredContent.detail;

    expect(await refusalOf('create_rule', RULE)).toBeUndefined();
    await ok(person.api.patch(`/members/${personId}`, { role: 'viewer' }));
    expect(await refusalOf('create_rule', RULE)).toContain('yours is viewer');
    await ok(api.patch(`/api/connections/${id}`, { access: 'read' }));
    expect(await refusalOf('create_rule', RULE)).toContain('read access');
    await ok(person.api.delete(`/members/${personId}`));
    expect(await refusalOf('list_rules')).toContain('You can see no project');
    await agent.client.close();
  });

  test('reads no body that is not JSON', async () => {
    await key.api
      .request('post', '/mcp')
      .accept('application/json, text/event-stream')
      .type('text')
      .send(JSON.stringify(LIST))
      .expect(415);
  });
});
