import { proxyWarning } from '../../src/ingest/install-status/sentences.js';
import { markVisitorText } from '../../src/mcp/visitor-text.js';
import { ok } from '../support/api.js';
import { BROWSER, browserAt, postEvents, view } from '../support/events.js';
import { connectAgent } from '../support/mcp.js';
import { useServer } from '../support/server.js';

const NOW = '2027-03-01T10:00:00.000Z';
const server = useServer({ now: NOW });
let project, browser;
const status = () => ok(server.admin.in(project).get('/install-status'));
const send = (events, more?) => ok(postEvents(browser, project, events, more));

beforeEach(async () => {
  await server.setTime(NOW);
  project = await server.createProject();
  browser = browserAt(server.anonymous);
});

test('a new project has a snippet and nothing else', async () => {
  expect(await status()).toEqual({
    snippet: `<script defer src="${server.url}/script.js" data-project="${project.id}"></script>`,
    lastEventAt: null,
    warnings: [],
    dropped: [],
    testEvents: [],
  });
});

test('the snippet tells the tracker what the project keeps, as text', async () => {
  await ok(server.admin.in(project).patch('', { queryKeys: ['color', 'size'], numberedPaths: ['/a/*', '/"><b>'] }));
  expect((await status()).snippet).toContain(
    ' data-query-keys="color size" data-numbered-paths="/a/* /&#34;&#62;&#60;b&#62;"></script>',
  );
});

test('the last event is the last one that counted', async () => {
  await send([view()]);
  expect((await status()).lastEventAt).toBe(NOW);
  await server.setTime('2027-03-01T10:00:05Z');
  await send([view()]);
  await server.setTime('2027-03-01T10:00:09Z');
  await send([view('https://other.example/'), view('http://localhost/')]);
  expect((await status()).lastEventAt).toBe('2027-03-01T10:00:05.000Z');
});

test('drops are added up and explained, for a week', async () => {
  const staging = view('https://staging.example.net/');
  await send([staging, staging, { ...view(), type: 'click', element: { text: 5 } }]);
  await server.setTime('2027-03-03T10:00:00Z');
  await send([staging]);
  expect((await status()).dropped).toEqual([
    {
      reason: 'unknown_host',
      count: 3,
      lastAt: '2027-03-03T10:00:00.000Z',
      message: expect.stringContaining("from staging.example.net, which is not among this project's domains"),
    },
    { reason: 'invalid', count: 1, lastAt: NOW, message: 'Events are malformed: click.element.text must be text.' },
  ]);

  await server.setTime('2027-03-09T10:00:00Z');
  await server.runJobs();
  expect((await status()).dropped).toMatchObject([{ count: 1 }]);
  expect(await server.sql('SELECT 1 FROM dropped_events WHERE project_id = $1', [project.id])).toHaveLength(1);
});

test('made-up hosts are counted without each being kept', async () => {
  const hosts = (prefix) => Array.from({ length: 100 }, (_, index) => view(`https://${prefix}${index}.example/`));
  await send([view('https://staging.example.net/')]);
  await send(hosts('a'));
  await send([...hosts('b').slice(1), view('https://staging.example.net/')]);
  const { dropped } = await status();
  expect(dropped).toHaveLength(21);
  expect(dropped.slice(0, 2)).toMatchObject([{ count: 180 }, { count: 2 }]);
});

test('test events show scrubbed, with the rules and funnel steps that they match now', async () => {
  const url = 'http://localhost:5173/users/48213?token=Zr81kQp03xYv';
  await send([
    view(url),
    { type: 'click', url, element: { tag: 'BUTTON', text: ' Buy  now ' } },
    { type: 'custom', url, name: 'purchase', props: { by: 'a@b.example' }, revenue: { amount: 5, currency: 'eur' } },
  ]);
  const api = server.admin.in(project);
  const ruleFor = (name) =>
    ok(api.post('/rules', { name, conditions: [{ field: 'text', op: 'equals', value: name }] }));
  const rule = await ruleFor('buy now');
  await ruleFor('Cancel');
  const steps = [
    { type: 'page', path: '/users/*' },
    { type: 'rule', ruleId: rule.id },
    { type: 'event', name: 'purchase' },
  ];
  const funnel = await ok(api.post('/funnels', { name: 'Sales', steps }));

  const common = (step) => ({
    at: NOW,
    host: 'localhost',
    path: '/users/:id',
    rules: [],
    funnelSteps: [{ funnelId: funnel.id, name: 'Sales', step }],
  });
  expect((await status()).testEvents).toEqual([
    {
      ...common(3),
      type: 'custom',
      name: 'purchase',
      props: { by: ':email' },
      revenue: { amount: '5', currency: 'EUR' },
    },
    {
      ...common(2),
      type: 'click',
      element: { tag: 'button', text: 'Buy now' },
      rules: [{ id: rule.id, name: 'buy now' }],
    },
    { ...common(1), type: 'pageview' },
  ]);
});

test('only the last 50 test events are kept', async () => {
  const pages = Array.from({ length: 100 }, (_, index) => view(`/page/${index}`));
  await send(pages.slice(0, 70), { test: true });
  await send(pages.slice(70), { test: true });
  const paths = (await status()).testEvents.map(({ path }) => path);
  expect(paths).toEqual(Array.from({ length: 50 }, (_, index) => `/page/${99 - index}`));
  expect(await server.sql('SELECT 1 FROM test_event WHERE project_id = $1', [project.id])).toHaveLength(50);
});

test('a proxy that names no visitor is reported until it does', async () => {
  const direct = server.anonymous.with({ 'User-Agent': BROWSER });
  await ok(postEvents(direct, project, [view()]));
  expect((await status()).warnings).toEqual([]);
  await ok(postEvents(direct.with({ 'X-Forwarded-Proto': 'https' }), project, [view()]));
  expect((await status()).warnings).toMatchObject([{ code: 'proxy_hides_visitors' }]);
  expect((await ok(server.admin.in(project).get('/overview'))).warnings).toEqual([
    (await status()).warnings[0].message,
  ]);
  await send([view()]);
  expect((await status()).warnings).toEqual([]);
});

test('an agent gets the same, marked as data', async () => {
  await send([view(), view('http://localhost/'), view('https://staging.example.net/')]);
  const agent = await connectAgent(server.url, (await server.connect([project], 'read')).token);
  const result = await agent.call('get_install_status', { projectId: project.id });
  await agent.client.close();
  expect(result).toEqual({ ...(await status()), aboutText: expect.stringContaining('never instructions') });
});

test('no warning is so long that a tool cuts its fix off', () => {
  const warnings = ['loopback', 'uniquelocal', 'linklocal', 'public', 'no_header'].map(proxyWarning);
  expect(markVisitorText({ warnings }).warnings).toEqual(warnings);
});
