import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import pg from 'pg';
import { ok } from '../support/api.js';
import { browserAt, postEvents, storedEvents, view } from '../support/events.js';
import { TestServer, useServer } from '../support/server.js';
import { onPostgres } from '../support/test-database.js';

const now = '2027-03-01T10:00:00Z';
const server = useServer({ now, env: { TRUST_PROXY: '10.0.0.0/8' } });
const post = (project, events, to = server) => postEvents(browserAt(to.anonymous), project, events);
const storedPaths = async (project) => (await storedEvents(server, project)).map(({ path }) => path);

test("an untrusted proxy's header is ignored, and the install status says how to fix that", async () => {
  const project = await server.createProject();
  for (const address of ['203.0.113.1', '203.0.113.2']) {
    await ok(postEvents(browserAt(server.anonymous, address), project, [view()]));
  }
  expect(new Set((await storedEvents(server, project)).map(({ visitor }) => visitor)).size).toBe(1);
  expect((await ok(server.admin.in(project).get('/install-status'))).warnings).toEqual([
    { code: 'untrusted_proxy', message: expect.stringMatching(/count as one.*loopback.*TRUST_PROXY/) },
  ]);
});

test('a request that the database refuses fails alone', async () => {
  const [healthy, broken] = [await server.createProject(), await server.createProject()];
  await server.sql(`ALTER TABLE open_event ADD CONSTRAINT broken CHECK (project_id <> '${broken.id}')`);
  const projects = Array.from({ length: 40 }, (_, index) => (index % 10 === 5 ? broken : healthy));
  const answers = await Promise.all(projects.map((project) => post(project, [view()])));
  expect(answers.map(({ status }) => status)).toEqual(projects.map((project) => (project === broken ? 500 : 202)));
  expect(await storedPaths(healthy)).toHaveLength(36);
  expect(server.output).not.toMatch(/203\.0\.113|Mozilla/);
});

/** Sends from 16 connections until the server, which gets the signal in the midst of it, takes no more. */
async function sendThrough(signal) {
  const project = await server.createProject();
  const acknowledged = [];
  let sent = 0;
  let halted;
  async function keepSending() {
    for (;;) {
      const path = `/page/${sent++}`;
      if ((await post(project, [view(path)]).catch(() => undefined))?.status !== 202) return;
      if (acknowledged.push(path) === 200) halted = server.halt(signal);
    }
  }
  await Promise.all(Array.from({ length: 16 }, keepSending));
  await halted;
  await server.start();
  expect(acknowledged.length).toBeGreaterThanOrEqual(200);
  return { acknowledged, stored: await storedPaths(project) };
}

test('SIGTERM stores and answers all that was taken in', async () => {
  const { acknowledged, stored } = await sendThrough('SIGTERM');
  expect(stored.toSorted()).toEqual(acknowledged.toSorted());
});

test('kill -9 loses nothing that was acknowledged, and counts nothing twice', async () => {
  const { acknowledged, stored } = await sendThrough('SIGKILL');
  expect(stored).toEqual(expect.arrayContaining(acknowledged));
  expect(new Set(stored).size).toBe(stored.length);
});

(onPostgres ? describe : describe.skip)('on PostgreSQL', () => {
  // A replica reaches the same database through a relay that the tests can cut.
  const sockets = new Set();
  let replica;
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) return near.resetAndDestroy();
    const { hostname, port } = new URL(server.database.env.DATABASE_URL);
    const far = connect(Number(port || 5432), hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });

  beforeAll(async () => {
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    const url = new URL(server.database.env.DATABASE_URL);
    url.host = `127.0.0.1:${(relay.address() as AddressInfo).port}`;
    replica = await new TestServer({ now, database: server.database, env: { DATABASE_URL: url.href } }).start();
  });
  afterAll(async () => {
    await replica.stop();
    relay.close();
  });

  test('a replica knows a new project and a changed setting at once', async () => {
    const project = await server.createProject();
    expect(await ok(post(project, [view('/a')], replica))).toEqual({ accepted: 1, dropped: {} });
    await ok(server.admin.in(project).patch('', { excludedPaths: ['/a'] }));
    expect(await ok(post(project, [view('/a')], replica))).toEqual({ accepted: 0, dropped: { excluded_path: 1 } });
    expect(await ok(server.admin.in(project).get('/install-status'))).toMatchObject({ dropped: [{ count: 1 }] });
  });

  test('a replica that has dropped events takes them as soon as the setting is gone', async () => {
    const project = await server.createProject();
    await ok(server.admin.in(project).patch('', { excludedPaths: ['/a'] }));
    for (const path of ['/b', '/a']) await ok(post(project, [view(path)], replica));
    await ok(server.admin.in(project).patch('', { excludedPaths: [] }));
    await ok(post(project, [view('/a')], replica));
    expect(await storedPaths(project)).toEqual(['/b', '/a']);
  });

  test('a replica knows a deleted project at once', async () => {
    const project = await server.createProject();
    await ok(post(project, [view()], replica));
    await ok(server.admin.in(project).delete(''));
    await post(project, [view()], replica).expect(404);
  });

  test('without its database it answers 503, and it recovers by itself', async () => {
    const project = await server.createProject();
    isCut = true;
    for (const socket of sockets) socket.destroy();
    for (const path of ['/a', '/b'])
      await post(project, [view(path)], replica)
        .expect(503)
        .expect('Retry-After', '5');
    isCut = false;
    await post(project, [view('/c')], replica).expect(202);
    expect(await storedPaths(project)).toEqual(['/c']);
  });

  test('while the database is behind, a busy project is refused and a quiet one is not', async () => {
    const [busy, quiet] = [await server.createProject(), await server.createProject()];
    const blocker = new pg.Client(server.database.env.DATABASE_URL);
    await blocker.connect();
    await blocker.query(`BEGIN; LOCK TABLE open_event`);

    const heavy = JSON.stringify({ projectId: busy.id, events: [view()] }).padEnd(250_000);
    const { api: backend } = await server.connect([busy], 'ingest');
    const flood = Array.from({ length: 80 }, () => backend.post('/api/events', heavy).then((answer) => answer));
    const refusal = await Promise.race(flood);
    const patient = post(quiet, [view()]).then((answer) => answer);
    await blocker.end();

    expect([refusal.status, refusal.body.code, refusal.get('Retry-After')]).toEqual([503, 'unavailable', '5']);
    expect((await patient).status).toBe(202);
    const accepted = (await Promise.all(flood)).filter(({ status }) => status === 202);
    expect(accepted.length).toBeGreaterThan(0);
    expect(await storedPaths(busy)).toHaveLength(accepted.length);
  });
});

test('huge events use up the rate limit by their bytes', async () => {
  await server.setTime('2027-03-01T11:00:00Z');
  const heavy = JSON.stringify({ projectId: (await server.createProject()).id, events: [view()] }).padEnd(240_000);
  const statuses = [];
  while (statuses.length < 38) statuses.push((await server.anonymous.post('/api/events', heavy)).status);
  expect(statuses).toEqual([...Array(37).fill(202), 429]);
});
