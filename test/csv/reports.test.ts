import { openShop } from '../sharing/shop.js';
import { ok } from '../support/api.js';
import { connectAgent } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { Traffic, view } from '../support/traffic.js';
import { readCsv } from './read-csv.js';

const NOW = '2027-03-10T12:00:00Z';
const server = useServer({ now: NOW });

let shop;
beforeAll(async () => void (shop = await openShop(server, NOW)));

const asCsv = (traffic = shop.traffic) => traffic.api.with({ Accept: 'text/csv' });
const rowsOf = async (request) => readCsv((await request.expect(200).expect('Content-Type', /^text\/csv/)).text);
const get = (path: string, query: object = {}) => rowsOf(asCsv().get(path, query));
const ask = (question: object) => rowsOf(asCsv().post('/query', question));

test('every report is the same file by header and by link, stays JSON otherwise, and says so in OpenAPI', async () => {
  const { paths } = await ok(server.anonymous.get('/api/openapi.json'));
  const reports = [
    ...['/overview', '/realtime', '/clicked-elements', '/events', '/journeys', '/click-problems'],
    ...['/funnels/{funnelId}/report', '/dashboards/{dashboardId}/data'],
  ];
  for (const report of reports) {
    const path = report.replace('{funnelId}', shop.funnel.id).replace('{dashboardId}', shop.dashboard.id);
    const linked = await shop.traffic.api
      .get(path, { format: 'csv' })
      .expect('Content-Type', 'text/csv; charset=utf-8');
    expect(linked.get('Content-Disposition')).toMatch(/^attachment; filename="?[\w-]+\.csv"?$/);
    expect(readCsv(linked.text).length).toBeGreaterThan(0);
    expect((await asCsv().get(path)).text).toBe(linked.text);
    await shop.traffic.api
      .get(path)
      .expect('Content-Type', /json/)
      .expect('Vary', /Accept/);
    const { description, content } = paths[`/api/projects/{projectId}${report}`].get.responses[200];
    expect(description).toContain('?format=csv');
    expect(content).toEqual({
      'application/json': { schema: { $ref: expect.stringMatching(/Dto$/) } },
      'text/csv': { schema: { type: 'string' } },
    });
  }
});

test('a campaign that is a formula stays text, and revenue comes by currency with refunds as numbers', async () => {
  const response = await shop.traffic.api.post('/query?format=csv', {
    period: 'today',
    metrics: ['visitors', 'revenue'],
    groupBy: ['utmCampaign'],
  });
  expect(response.get('Content-Disposition')).toContain('report_2027-03-10_2027-03-10.csv');
  expect(readCsv(response.text).map((row) => Object.values(row).join())).toEqual([',2,,-5', "'=1+1,1,19.9,"]);
  expect(response.text).toMatch(/^\uFEFFutmCampaign,visitors,revenue EUR,revenue USD\r\n/);
});

test('a query names its rules, labels the period before, and keeps its header when nothing matches', async () => {
  expect(await ask({ metrics: ['clicks'], groupBy: ['rule'] })).toEqual([
    { rule: shop.rule.id, ruleName: 'Bought', clicks: '1' },
  ]);
  expect(await ask({ period: 'today', metrics: ['visitors'], compare: true })).toMatchObject([
    { period: 'current', from: '2027-03-10', visitors: '3', notes: '' },
    { period: 'previous', from: '2027-03-09', visitors: '0', notes: expect.stringContaining('2027-03-09T12:00') },
  ]);
  const empty = await asCsv().post('/query', { period: 'yesterday', metrics: ['visitors'], groupBy: ['path'] });
  expect(empty.text).toBe('\uFEFFpath,visitors\r\n');
});

test('a file holds more rows than JSON does by default, and says on every row when it is cut', async () => {
  const wide = await Traffic.start(server);
  const pages = [...'abcdefghijk'].flatMap((one) => [...'abcdefghij'].map((other) => view(`/${one}/${other}`)));
  for (let start = 0; start < pages.length; start += 40) await wide.send(NOW, 0, ...pages.slice(start, start + 40));
  const question = { metrics: ['pageviews'], groupBy: ['path'] };
  expect((await wide.query(question)).truncated).toBe(true);
  const all = await rowsOf(asCsv(wide).post('/query', question));
  expect(all).toHaveLength(110);
  expect(all[0]).not.toHaveProperty('notes');

  const cut = await rowsOf(asCsv(wide).post('/query', { ...question, limit: 2 }));
  expect(cut.map(({ notes }) => notes)).toEqual(Array(2).fill('Incomplete: there are more rows than these 2.'));
  expect((await get('/journeys', { limit: 1 }))[0].notes).toBe('Incomplete: these are 1 of 3 visits.');
  expect(await get('/overview', { limit: 1 })).toContainEqual(
    expect.objectContaining({ section: 'pages', notes: expect.stringContaining('incomplete') }),
  );
});

test('figures that are not exact say so, and why', async () => {
  const question = { metrics: ['visitors'], filters: [{ field: 'path', op: 'startsWith', value: '/' }] };
  await shop.traffic.closeDays('2027-03-11T12:00:00Z');
  const { exact, notes } = await shop.traffic.query(question);
  expect(exact).toBe(false);
  expect((await ask(question))[0].notes).toBe(`Not exact. ${notes.join(' ')}`);
});

test('the lists have their figures', async () => {
  expect(await get('/clicked-elements')).toMatchObject([{ tag: 'button', text: 'Buy', clicks: '1', rules: 'Bought' }]);
  expect(await get('/events')).toEqual([
    { name: 'purchase', events: '2', visitors: '2', 'revenue EUR': '19.9', 'revenue USD': '-5', properties: 'plan' },
  ]);
  expect(await get('/click-problems')).toMatchObject([
    { kind: 'dead', text: 'Apply coupon', path: '/größe', visitors: '1', status: 'open', reopened: 'false' },
  ]);
  expect(await get('/journeys')).toContainEqual(
    expect.objectContaining({ visits: '1', step1: '/', step2: 'Bought', step2Type: 'rule' }),
  );
  expect(await get('/overview')).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ section: 'totals', visitors: '3', pageviews: '4', 'revenue USD': '-5' }),
      expect.objectContaining({ section: 'series', day: '2027-03-10', visitors: '3', 'revenue USD': '' }),
      expect.objectContaining({ section: 'pages', path: '/größe', visitors: '1' }),
    ]),
  );
});

test("a funnel's uncounted days are unknown, never zero", async () => {
  const path = `/funnels/${shop.funnel.id}/report`;
  expect(await get(path, { period: '7d', groupBy: 'browser' })).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ section: 'steps', step: '2', name: 'Bought', visitors: '1', dropOff: '2' }),
      expect.objectContaining({ browser: 'Chrome', step: '1', visitors: '2', notes: expect.stringMatching(/2 of 7/) }),
    ]),
  );
  const before = await get(path, { from: '2027-01-01', to: '2027-01-02' });
  expect(before.map(({ visitors }) => visitors)).toEqual(['', '']);
});

test('a dashboard is one table, with the widget first', async () => {
  const rows = await get(`/dashboards/${shop.dashboard.id}/data`);
  expect([...new Set(rows.map(({ widget }) => widget))]).toEqual(['Top pages', 'Buyers', 'Ways', 'Broken']);
  expect(rows[0]).toMatchObject({ path: '/', visitors: '3', notes: '' });
});

test('refusals stay problem details', async () => {
  const unknown = await shop.traffic.api.get('/events', { format: 'xlsx' }).expect(400);
  expect(unknown.body.detail).toBe('format must be csv or json.');
  const invalid = await asCsv()
    .get('/events', { period: 'ever' })
    .expect('Content-Type', /problem\+json/);
  expect(invalid.get('Content-Disposition')).toBeUndefined();
  await server.anonymous.in(shop.project).get('/events', { format: 'csv' }).expect(401);
});

test('no MCP tool knows of formats', async () => {
  const agent = await connectAgent(server.url, (await server.connect([shop.project])).token);
  const { tools } = await agent.client.listTools();
  expect(tools.map(({ name }) => name)).toContain('list_events');
  expect(tools.filter(({ inputSchema }) => 'format' in (inputSchema.properties ?? {}))).toEqual([]);
  expect(JSON.stringify(tools)).not.toMatch(/csv/i);
  await agent.client.close();
});
