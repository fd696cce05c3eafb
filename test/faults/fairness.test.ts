import pg from 'pg';
import { ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import { useServer } from '../support/server.js';
import { newScene, textIs } from '../support/setup.js';
import { onPostgres } from '../support/test-database.js';
import { until } from './workload.js';

// Work is made slow by a lock that the test holds, so nothing here depends on the machine's speed.
(onPostgres ? describe : describe.skip)('on PostgreSQL', () => {
  const server = useServer();
  let blocker: pg.Client;
  beforeEach(() => (blocker = new pg.Client(server.database.env.DATABASE_URL)).connect());
  afterEach(() => blocker.end());

  const blocked = () => server.blockedSessions();
  const forty = (request) => Promise.all(Array.from({ length: 40 }, () => request().then(({ status }) => status)));

  async function expectOthersServed(busy) {
    const quiet = await newScene(server);
    for (const { project } of [busy, quiet]) await ok(postEvents(browserAt(server.anonymous), project, [view()]));
    await quiet.agent.dashboard();
    expect((await ok(quiet.agent.api.post('/query', { metrics: ['pageviews'] }))).rows).toEqual([{ pageviews: 1 }]);
  }

  test("a project's slow reports hold up neither events nor another project", async () => {
    const busy = await newScene(server);
    await blocker.query('BEGIN; LOCK TABLE click_problem_status');
    const reports = forty(() => busy.agent.api.get('/click-problems'));
    await until(async () => (await blocked()) >= 3);
    await expectOthersServed(busy);
    expect(await blocked()).toBe(3);
    await blocker.query('COMMIT');
    expect(await reports).toEqual(Array(40).fill(200));
  });

  test("nor do the writes that wait for a project's lock", async () => {
    const busy = await newScene(server);
    await blocker.query('BEGIN');
    await blocker.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`project ${busy.project.id}`]);
    const writes = forty(() => busy.agent.api.post('/rules', { name: 'Rule', conditions: textIs('Buy') }));
    await until(blocked);
    await expectOthersServed(busy);
    expect(await blocked()).toBe(1);
    await blocker.query('COMMIT');
    expect(await writes).toEqual(Array(40).fill(201));
  });

  test("a report's statements have a time limit, which the operator can change", async () => {
    expect(await server.call('../test/faults/in-server', 'timeLimits')).toEqual({ snapshot: '30s', otherwise: '0' });

    const { agent } = await newScene(server);
    await server.halt();
    await blocker.query(`ALTER DATABASE ${blocker.database} SET statement_timeout = '3s'`);
    await server.start();
    await blocker.query('BEGIN; LOCK TABLE click_problem_status');
    const { body } = await agent.api.get('/click-problems').expect(503).expect('Retry-After', '30');
    expect(body.detail).toContain('shorter range');
  });
});
