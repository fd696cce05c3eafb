import { randomUUID } from 'node:crypto';
import { ok } from '../support/api.js';
import { addPerson } from '../support/people.js';
import { useServer } from '../support/server.js';
import { Writer } from '../support/setup.js';
import { openShop } from './shop.js';

const NOW = '2027-03-10T12:00:00Z';
const PASSWORD = 'open sésame';
const VISITORS = { metrics: ['visitors'] };
const server = useServer({ now: NOW });

let shop;
beforeAll(async () => void (shop = await openShop(server, NOW)));

const listed = async ({ id }) => (await ok(shop.traffic.api.get('/share-links'))).items.find((link) => link.id === id);

test('a link shows its address once, keeps only hashes, and stops at once when it is revoked', async () => {
  const link = await shop.share();
  const locked = await shop.share({ password: PASSWORD });
  expect(link.url).toMatch(new RegExp(`^${server.url}/share#[\\w-]{43}$`));
  expect(await listed(link)).toMatchObject({ status: 'active', hasPassword: false, lastUsedAt: null });
  expect(await ok(link.api.get('/api/share'))).toEqual({ shows: 'overview', projectName: 'Shop', timezone: 'UTC' });
  expect(new Date((await listed(link)).lastUsedAt)).toEqual(new Date(NOW));

  const kept = JSON.stringify([
    await server.sql('SELECT share_link::text, encode(token_hash, $1) FROM share_link', ['escape']),
    await listed(link),
    server.output,
  ]);
  expect(kept).toContain('$argon2id$');
  for (const secret of [link.token, locked.token, PASSWORD]) expect(kept).not.toContain(secret);

  await shop.traffic.api.delete(`/share-links/${link.id}`).expect(204);
  const revoked = await link.api.post('/api/share/query', VISITORS).expect(404);
  expect((await server.admin.post('/api/share/query', VISITORS).expect(404)).body).toEqual(revoked.body);
});

test('viewers and connections cannot create, list or revoke links', async () => {
  const { id } = await shop.share();
  const viewer = await addPerson(server, { role: 'viewer', projects: [shop.project] });
  for (const { api } of [viewer, await server.connect([shop.project])]) {
    await api.in(shop.project).post('/share-links', { name: 'Mine' }).expect(403);
    await api.in(shop.project).get('/share-links').expect(403);
    await api.in(shop.project).delete(`/share-links/${id}`).expect(403);
  }
});

test("a link needs one of the project's dashboards, and a password that is long enough", async () => {
  const foreign = await new Writer(server.admin.in(await server.createProject())).dashboard();
  for (const dashboardId of [foreign.id, randomUUID()]) {
    const { body } = await shop.traffic.api.post('/share-links', { name: 'Stray', dashboardId }).expect(400);
    expect(body.code).toBe('missing_reference');
  }
  await shop.traffic.api.post('/share-links', { name: 'Stray', password: 'short' }).expect(400);
  expect(await server.sql("SELECT id FROM share_link WHERE name = 'Stray'")).toEqual([]);
});

test("the overview's link answers the overview's questions as members get them, and no others", async () => {
  const { api } = await shop.share();
  const filters = [{ field: 'browser', op: 'equals', value: 'Chrome' }];
  const asked = [
    { metrics: ['visitors', 'bounceRate', 'revenue'], compare: true, filters },
    { metrics: ['visitors'], groupBy: ['day'], period: '7d' },
    { metrics: ['visitors', 'clicks', 'conversionRate'], groupBy: ['rule'], limit: 8 },
    { metrics: ['visitors', 'events'], groupBy: ['prop:plan'], limit: 500 },
  ];
  for (const question of asked) {
    expect(await ok(api.post('/api/share/query', question))).toEqual(await shop.traffic.query(question));
    expect(await ok(api.post('/api/share/panel', question))).toEqual({ answer: await shop.traffic.query(question) });
  }
  expect(await ok(api.get('/api/share/realtime'))).toMatchObject({ visitors: 3 });
  expect((await ok(api.get('/api/share/events'))).items).toMatchObject([{ name: 'purchase' }]);

  const others = [
    { groupBy: ['path', 'country'] },
    { groupBy: ['path'], limit: 501 },
    { metrics: ['clicks'] },
    { metrics: ['events'] },
    { filters: [{ field: 'day', op: 'equals', value: '2027-03-10' }] },
  ];
  for (const route of ['query', 'panel']) {
    for (const other of others) await api.post(`/api/share/${route}`, { ...VISITORS, ...other }).expect(403);
  }
  await api.get('/api/share/dashboard').expect(403);
});

test('a token opens nothing outside /api/share', async () => {
  const { api, token } = await shop.share();
  for (const caller of [api, api.with({ Authorization: `Bearer ${token}` })]) {
    for (const path of ['', '/rules', '/overview', '/dashboards', '/setup-runs', '/annotations', '/share-links']) {
      await caller.in(shop.project).get(path).expect(401);
    }
  }
});

test("a dashboard's link has its widgets' figures, and nothing of the setup behind them", async () => {
  const { traffic, writer, funnel, dashboard } = shop;
  const [problem] = (await ok(traffic.api.get('/click-problems'))).items;
  await ok(traffic.api.put(`/click-problems/${problem.id}/status`, { status: 'open', note: 'Blame the vendor' }));
  await writer.edit('funnels', funnel, { steps: [...funnel.steps, { type: 'page', path: '/old-plan' }] });
  await traffic.closeDays('2027-03-11T12:00:00Z');
  await writer.edit('funnels', funnel, { steps: funnel.steps });
  const members = JSON.stringify([
    await ok(traffic.api.get(`/dashboards/${dashboard.id}`)),
    await ok(traffic.api.get(`/dashboards/${dashboard.id}/data`)),
  ]);

  const { api } = await shop.share({ dashboardId: dashboard.id });
  const shared = await ok(api.get('/api/share/dashboard', { period: '7d' }));
  expect(shared).toMatchObject({
    name: 'Checkout',
    widgets: [
      { title: 'Top pages', stats: { from: '2027-03-05', rows: [{ visitors: 3 }, { visitors: 1 }] } },
      { funnel: { steps: [{ visitors: 3 }, { name: 'Bought', visitors: 1 }] } },
      { journeys: { totalVisits: 3 } },
      { clickProblems: { items: [{ kind: 'dead' }] } },
    ],
  });
  for (const hidden of ['Blame the vendor', '/old-plan', '/unannounced', funnel.id]) {
    expect(members).toContain(hidden);
    expect(JSON.stringify(shared)).not.toContain(hidden);
  }
  await api.post('/api/share/query', VISITORS).expect(403);
  await api.get('/api/share/realtime').expect(403);
  await api.get('/api/share/events').expect(403);
  await api.get('/api/share/dashboard', { dashboardId: dashboard.id }).expect(400);
});

test('a link pauses while its dashboard is deleted, and an undo brings it back unless it was revoked', async () => {
  const dashboard = await shop.writer.dashboard('Short-lived');
  const [kept, revoked] = [
    await shop.share({ dashboardId: dashboard.id }),
    await shop.share({ dashboardId: dashboard.id }),
  ];
  const run = await shop.writer.startRun();
  await run.remove('dashboards', dashboard);
  await kept.api.get('/api/share').expect(404);
  await kept.api.post('/api/share/query', VISITORS).expect(404);
  expect((await listed(kept)).status).toBe('dashboardDeleted');
  await shop.traffic.api.delete(`/share-links/${revoked.id}`).expect(204);

  await shop.writer.undo(run);
  expect((await ok(kept.api.get('/api/share/dashboard'))).name).toBe('Short-lived');
  await revoked.api.get('/api/share/dashboard').expect(404);
});

test('a link works only while its creator is an editor, and goes with their account', async () => {
  const editor = await addPerson(server, { projects: [shop.project] });
  const link = await shop.share({}, editor.api);
  const member = `/members/${editor.id}`;
  await ok(shop.traffic.api.patch(member, { role: 'viewer' }));
  await link.api.get('/api/share').expect(404);
  expect(await listed(link)).toMatchObject({ status: 'creatorLostAccess', createdBy: editor.name });
  await ok(shop.traffic.api.patch(member, { role: 'editor' }));
  await link.api.get('/api/share').expect(200);
  await ok(shop.traffic.api.delete(member));
  await link.api.get('/api/share').expect(404);
  await ok(server.admin.delete(`/api/people/${editor.id}`));
  expect(await listed(link)).toBeUndefined();
});

test('a password gives a pass for that link alone, for 12 hours', async () => {
  await server.setTime('2027-03-11T12:00:00Z');
  const [link, other] = [await shop.share({ password: PASSWORD }), await shop.share({ password: PASSWORD })];
  expect((await link.api.get('/api/share').expect(401)).text).not.toContain('Shop');
  await link.api.post('/api/share/query', VISITORS).expect(401);
  await link.api.post('/api/share/panel', VISITORS).expect(401);
  expect(await ok(link.api.get('/api/share/lock'))).toEqual({ locked: true });
  await link.api.post('/api/share/unlock', { password: 'a guess' }).expect(401);

  const unlocked = await link.api.post('/api/share/unlock', { password: PASSWORD.normalize('NFD') }).expect(200);
  expect(unlocked.get('Set-Cookie')).toBeUndefined();
  const { pass } = unlocked.body;
  const open = ({ api }, sent = pass) => api.with({ 'X-Share-Pass': sent }).post('/api/share/query', VISITORS);
  await open(link).expect(200);
  await open(other).expect(401);
  for (const altered of [`9${pass}`, pass.slice(0, -1), 'nonsense']) await open(link, altered).expect(401);
  await server.setTime('2027-03-12T00:00:00Z');
  await open(link).expect(401);
});

test('ten wrong passwords stop a network, and nobody else', async () => {
  const { api } = await shop.share({ password: PASSWORD });
  const unlock = (address, password) =>
    api.with({ 'X-Forwarded-For': address }).post('/api/share/unlock', { password });
  for (let attempt = 0; attempt < 10; attempt++) await unlock('203.0.113.1', 'a guess').expect(401);
  await unlock('203.0.113.1', PASSWORD).expect(429);
  await unlock('203.0.113.2', PASSWORD).expect(200);
});

test('only the share page may be framed', async () => {
  const { headers } = await server.anonymous.get('/share?period=7d');
  expect(headers['x-frame-options']).toBeUndefined();
  expect(headers['content-security-policy']).toContain("script-src 'self'");
  expect(headers['content-security-policy']).not.toContain('frame-ancestors');
  for (const path of ['/', '/sign-in', '/share/other', '/shared', '/api/docs', `/projects/${shop.project.id}`]) {
    await server.anonymous
      .get(path)
      .expect('X-Frame-Options', 'DENY')
      .expect('Content-Security-Policy', /frame-ancestors 'none'/);
  }
});
