import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { Api, ok } from '../support/api.js';
import { connectAgent } from '../support/mcp.js';
import { OAuthClient } from '../support/oauth.js';
import { freePort, TestServer } from '../support/server.js';
import { EMPTY, stepsVia, textIs, Writer } from '../support/setup.js';
import { createDatabase, onPostgres } from '../support/test-database.js';
import { click, Traffic, view } from '../support/traffic.js';
import { Workload } from './workload.js';

(onPostgres ? describe : describe.skip)('two replicas', () => {
  let database, replicas: TestServer[], one: TestServer, other: TestServer, balanced;

  // A load balancer that sends each request to the replica that did not get the last.
  let requests = 0;
  const balancer = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forwarded = request(replicas[requests++ % 2].url + url, { method, headers, agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });

  beforeAll(async () => {
    const port = await freePort();
    await once(balancer.listen(port, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${port}`;
    database = await createDatabase();
    const options = { database, now: '2027-03-01T10:00:00Z', env: { PUBLIC_URL: url } };
    [one, other] = replicas = await Promise.all([1, 2].map(() => new TestServer(options).start()));
    balanced = { url, anonymous: new Api(url), admin: new Api(url, one.admin.headers) };
  });
  afterAll(async () => {
    balancer.close().closeAllConnections();
    await Promise.all(replicas.map((replica) => replica.stop()));
    await database.drop();
  });

  test('agree on visitors and visits, count a new rule at once, and close the day once', async () => {
    const project = await one.createProject();
    const [first, second] = replicas.map((replica) => new Traffic(replica, project));
    await Promise.all([first, second].map((traffic) => traffic.send('2027-03-01T10:00:00Z', 1, view('/'))));
    await second.send('2027-03-01T10:29:00Z', 1, click('/', 'Buy'));
    await first.send('2027-03-01T10:58:00Z', 1, view('/thanks'));
    await second.send('2027-03-01T11:29:00Z', 1, view('/'));
    await first.send('2027-03-01T11:30:00Z', 2, view('/'));

    const range = { from: '2027-03-01', to: '2027-03-01' };
    expect(await second.rows(['clicks'], ['rule'], range)).toEqual([]);
    const rule = await new Writer(first.api).rule();
    async function expectFigures() {
      for (const traffic of [second, first]) {
        expect(await traffic.rows(['visitors', 'visits', 'pageviews'], [], range)).toEqual([
          { visitors: 2, visits: 3, pageviews: 5 },
        ]);
        expect(await traffic.rows(['visitors', 'clicks'], ['rule'], range)).toMatchObject([
          { rule: rule.id, visitors: 1, clicks: 1 },
        ]);
      }
    }
    await expectFigures();
    await Promise.all([first, second].map((traffic) => traffic.closeDays('2027-03-02T00:00:01Z')));
    expect(await one.sql('SELECT state FROM project_day')).toEqual([{ state: 'closed' }]);
    await expectFigures();
    expect(one.output + other.output).not.toContain('failed');
  });

  test('honour a freeze, a narrowing and a revocation at the very next request', async () => {
    const project = await one.createProject();
    const key = await other.connect([project]);
    const write = () => key.api.in(project).post('/dashboards', { name: 'Sales' });
    await write().expect(201);
    await ok(one.admin.in(project).patch('', { frozen: true }));
    expect((await write()).body.code).toBe('project_frozen');
    await ok(one.admin.in(project).patch('', { frozen: false }));
    await write().expect(201);
    await ok(one.admin.patch(`/api/connections/${key.id}`, { access: 'read' }));
    expect((await write()).body.code).toBe('forbidden');
    await ok(one.admin.delete(`/api/api-keys/${key.id}`));
    await write().expect(401);
  });

  test.each(['modern', 'legacy'] as const)('take turns at an OAuth flow and at a %s MCP task', async (era) => {
    const project = await one.createProject();
    const client = await OAuthClient.register(balanced);
    const { access_token } = await ok(client.refresh((await client.connect([project])).refresh_token));

    const agent = await connectAgent(balanced.url, access_token, era);
    const { setupRunId } = await agent.call('start_setup_run', { projectId: project.id, label: 'Checkout' });
    const inRun = { projectId: project.id, setupRunId };
    const rule = await agent.call('create_rule', { ...inRun, name: 'Buy', conditions: textIs('Buy') });
    await agent.call('create_funnel', { ...inRun, name: 'Checkout', steps: stepsVia(rule) });
    const { fingerprint, entries } = await agent.call('undo_setup_run', inRun);
    expect(entries).toHaveLength(2);
    await agent.call('undo_setup_run', { ...inRun, fingerprint, dryRun: false });
    await agent.client.close();
    expect(await new Writer(balanced.admin.in(project)).lists()).toEqual(EMPTY);

    await ok(client.post('/oauth/revoke', { token: access_token }));
    for (const { anonymous } of replicas)
      await anonymous
        .with({ Authorization: `Bearer ${access_token}` })
        .get('/api/projects')
        .expect(401);
  });

  test('lose nothing acknowledged when one dies under load, and the other carries on', async () => {
    const workload = await Workload.prepare(one);
    workload.start(one, other);
    await workload.progress();
    await workload.progress();
    await other.halt('SIGKILL');
    await workload.progress();
    await workload.stop();
    await workload.verify(one);
    expect(workload.refusals).toEqual([]);
  });
});
