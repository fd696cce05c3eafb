import { setTimeout as sleep } from 'node:timers/promises';
import { browserAt, postEvents, view } from '../support/events.js';
import { TestServer } from '../support/server.js';
import { createDatabase, onPostgres } from '../support/test-database.js';
import { Relay } from './relay.js';
import { until, Workload } from './workload.js';

const OUTAGE_MS = Number(process.env.OUTAGE_SECONDS ?? 1) * 1000;
jest.setTimeout(180_000 + OUTAGE_MS);

(onPostgres ? describe : describe.skip)('when PostgreSQL', () => {
  let database, relay: Relay, server: TestServer, workload: Workload;
  beforeAll(async () => {
    database = await createDatabase();
    relay = await new Relay(database.env.DATABASE_URL).start();
    const env = { DATABASE_URL: relay.url, NODE_OPTIONS: '--max-old-space-size=256' };
    server = await new TestServer({ database, env }).start();
  });
  afterAll(async () => {
    await server.halt('SIGKILL');
    relay.stop();
    await database.drop();
  });

  beforeEach(async () => {
    workload = await Workload.prepare(server);
    workload.start(server);
    await workload.progress();
  });
  afterEach(() => workload.stop());

  async function expectRecovery() {
    await workload.progress();
    await workload.stop();
    await workload.verify(server);
    expect(workload.refusals.filter((refusal) => !refusal.includes('answered 503'))).toEqual([]);
  }

  async function expectRefusals() {
    const api = server.admin.in(workload.project);
    const answers = await Promise.all([
      server.anonymous.get('/api/health'),
      server.anonymous.post('/api/auth/login', { email: 'editor@example.com', password: 'a guess' }),
      server.anonymous.post('/oauth/token', 'grant_type=refresh_token&client_id=x&refresh_token=x'),
      server.anonymous.with({ Authorization: `Bearer ${workload.token}` }).post('/mcp', {}),
      api.get('/overview'),
      api.post('/dashboards', { name: 'Sales' }),
      ...Array.from({ length: 30 }, () => postEvents(browserAt(server.anonymous), workload.project, [view()])),
    ]);
    const wrong = answers.filter((answer) => answer.status !== 503 || !answer.get('Retry-After'));
    expect(wrong.map(({ request, status, text }) => `${request.url} ${status} ${text}`)).toEqual([]);
  }

  test.each(['refuse', 'fallSilent'])('is unreachable (%s), all answers are 503 until it is back', async (fault) => {
    relay[fault]();
    const end = performance.now() + OUTAGE_MS;
    do await expectRefusals();
    while (performance.now() < end);
    relay.reopen();
    await expectRecovery();
  });

  test('ends its sessions again and again, as at a restart, the server goes on', async () => {
    const END_SESSIONS = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                          WHERE datname = current_database() AND application_name = 'tallyback'`;
    for (let restart = 0; restart < 30; restart++) {
      await server.sql(END_SESSIONS).catch(() => {});
      await sleep(30);
    }
    await until(() => workload.refusals.length > 0);
    await expectRecovery();
  });

  test('fails over, so that only the old connections hang, they are given up, and a slow statement is not', async () => {
    relay.fallSilent();
    relay.reopen();
    await expectRecovery();
    expect(await server.sql('SELECT 1 AS done FROM pg_sleep(4.5)')).toEqual([{ done: 1 }]);
    const ABANDONED = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'`;
    expect(await server.sql(ABANDONED)).toEqual([]);
  });

  test('is silent, SIGTERM still ends the server', async () => {
    relay.fallSilent();
    await server.halt('SIGTERM');
    relay.refuse();
    relay.reopen();
    await server.start();
    await expectRecovery();
  });
});
