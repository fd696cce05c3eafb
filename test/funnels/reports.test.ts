import { ok } from '../support/api.js';
import { BROWSER, browserAt, postEvents, view } from '../support/events.js';
import { connectAgent } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { newScene, stepsVia } from '../support/setup.js';
import { beforeAndAfterTheClose, custom, visit } from '../support/trails.js';

const NOW = '2027-01-10T12:00:00Z';
const RANGE = { from: '2027-01-10', to: '2027-01-10' };
const server = useServer({ now: NOW });
beforeEach(() => server.setTime(NOW));

const pages = (...paths: string[]) => paths.map((path) => ({ type: 'page', path }));
const visitors = (report) => report.steps.map((step) => step.visitors);

async function funnelOf(steps: object[]) {
  const scene = await newScene(server);
  const { api } = scene.agent;
  const { id } = await ok(api.post('/funnels', { name: 'Funnel', steps }));
  const report = (query: object = {}) => ok(api.get(`/funnels/${id}/report`, { ...RANGE, ...query }));
  const always = (check) => beforeAndAfterTheClose(server, scene.project, Date.parse(NOW), check);
  return { ...scene, api, id, report, always };
}

test('events of one millisecond count in the order given, with drop-off', async () => {
  const { project, report, always } = await funnelOf(pages('/cart', '/checkout'));
  await visit(server, project, 1, [view('/cart'), view('/checkout')]);
  await visit(server, project, 2, [view('/checkout'), view('/cart')]);
  await always(async () => {
    expect((await report()).steps).toEqual([
      { name: '/cart', visitors: 2, dropOff: 0, dropOffRate: 0, conversionRate: 1 },
      { name: '/checkout', visitors: 1, dropOff: 1, dropOffRate: 0.5, conversionRate: 0.5 },
    ]);
  });
});

test('one event fills one step, in a funnel of ten', async () => {
  const { project, report, always } = await funnelOf(pages('/c*', ...Array(9).fill('/cart')));
  await visit(server, project, 1, [view('/cart')]);
  await visit(server, project, 2, Array(9).fill(view('/cart')));
  await visit(server, project, 3, Array(12).fill(view('/cart')));
  await always(async () => expect(visitors(await report())).toEqual([3, 2, 2, 2, 2, 2, 2, 2, 2, 1]));
});

test("a server's event counts if it names the visitor, and the report says when it did not", async () => {
  const { project, report, always } = await funnelOf([...pages('/'), { type: 'event', name: 'purchase' }]);
  const backend = (await server.connect([project], 'ingest')).api;
  for (const person of [1, 2]) await visit(server, project, person, [view('/')]);
  await ok(postEvents(backend, project, [custom('purchase')], { ip: '203.0.113.1', userAgent: BROWSER }));
  expect((await report()).notes).toEqual([]);

  await ok(postEvents(backend, project, [custom('purchase'), custom('purchase'), custom('other')]));
  await always(async () => {
    expect(visitors(await report())).toEqual([2, 1]);
    expect((await report()).notes).toEqual([expect.stringMatching(/^Step 2 leaves out 2 events .* without a visitor/)]);
  });
});

test('a split shows the largest groups, and says that there are more', async () => {
  const { project, report } = await funnelOf(pages('*', '/end'));
  for (const [person, path] of ['/a', '/b', '/b'].entries()) await visit(server, project, person + 1, [view(path)]);
  expect(await report({ groupBy: 'entryPath', limit: 1 })).toMatchObject({
    steps: [{ visitors: 3 }, { visitors: 0 }],
    groups: [{ value: '/b', visitors: [2, 0], conversionRate: 0 }],
    notes: [expect.stringContaining('more groups')],
  });
});

test('a read-only agent previews a draft and reads a report, and nothing is saved', async () => {
  const { project, api, id } = await funnelOf(pages('/', '/a'));
  await visit(server, project, 1, [view('/'), view('/b')]);
  const agent = await connectAgent(server.url, (await server.connect([project], 'read')).token);
  const preview = await agent.call('preview_funnel', { projectId: project.id, steps: pages('/', '/b/') });
  expect(preview).toMatchObject({ ...RANGE, steps: [{ name: '/' }, { name: '/b', visitors: 1 }] });
  const report = await agent.call('get_funnel_report', { projectId: project.id, funnelId: id, period: '7d' });
  expect(report).toMatchObject({ aboutText: expect.any(String), countedDays: 1 });
  expect(visitors(report)).toEqual([1, 0]);
  expect((await ok(api.get('/funnels'))).items).toHaveLength(1);
  await agent.client.close();
});

test('an event step is spelled as events are, and refused if scrubbing would alter it', async () => {
  const stepsTo = (name: string) => [...pages('/'), { type: 'event', name }];
  const { api, id, project, report } = await funnelOf(stepsTo('order \u202e :id'));
  await ok(
    postEvents(browserAt(server.anonymous), project, [
      view('/'),
      { ...view('/'), type: 'custom', name: 'order 4821337' },
    ]),
  );
  expect(visitors(await report())).toEqual([1, 1]);

  const steps = stepsTo('order 4821337');
  const errors = [{ field: 'steps.1.name', message: 'could never match, because it is stored as order :id' }];
  expect((await api.post('/funnels', { name: 'Orders', steps })).body).toMatchObject({ status: 400, errors });
  expect((await api.patch(`/funnels/${id}`, { steps })).body).toMatchObject({ status: 400, errors });
  expect((await api.post('/funnels/preview', { steps })).body).toMatchObject({ status: 400, errors });
});

test("bad input and another project's items are refused", async () => {
  const { api, id, report } = await funnelOf(pages('/', '/a'));
  const other = (await newScene(server)).agent;
  const refusal = async (request) => (await request).body.code;
  expect(await refusal(other.api.get(`/funnels/${id}/report`))).toBe('not_found');
  expect(await refusal(api.post('/funnels/preview', { steps: stepsVia(await other.rule()) }))).toBe(
    'missing_reference',
  );
  expect(await refusal(api.post('/funnels/preview', { steps: pages('/') }))).toBe('invalid_input');
  for (const query of [{ groupBy: 'os' }, { definition: 'unknown' }, { from: '2027-01-01' }]) {
    expect(await refusal(api.get(`/funnels/${id}/report`, query))).toBe('invalid_input');
  }
  const future = await report({ from: '2028-01-01', to: '2028-01-31', groupBy: 'day' });
  expect(future).toMatchObject({ countedDays: 0, missingDays: [], groups: [] });
});
