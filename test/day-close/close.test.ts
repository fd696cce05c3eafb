import { ok } from '../support/api.js';
import { TestServer, useServer } from '../support/server.js';
import { onPostgres } from '../support/test-database.js';
import { click, Traffic, view } from '../support/traffic.js';

const server = useServer({ now: '2027-05-10T08:00:00Z' });
const RANGE = { from: '2027-05-01', to: '2027-12-31' };
const byDay = async (traffic: Traffic) =>
  (await traffic.rows(['visitors', 'pageviews'], ['day'], RANGE)).filter(({ pageviews }) => pageviews > 0);
const statesOf = async ({ project }: Traffic) =>
  (await server.sql('SELECT state FROM project_day WHERE project_id = $1 ORDER BY day', [project.id])).map(
    ({ state }) => state,
  );

async function everyTableAsText() {
  const tables = await server.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const rows = await server.sql(
    tables.map(({ tablename }) => `SELECT t::text FROM "${tablename}" t`).join(' UNION ALL '),
  );
  return JSON.stringify(rows);
}

test('after the close no visitor hash or salt is in any table, and an address never is', async () => {
  const traffic = await Traffic.start(server);
  await traffic.send('2027-05-10T09:00:00Z', 77, view('/'), click('/', 'Buy'), {
    ...click('/', 'Buy'),
    type: 'problem',
    kind: 'dead',
  });
  const [{ visitor, salt }] = await server.sql(
    `SELECT visitor, encode(salt, 'hex') AS salt FROM open_event JOIN project_day USING (project_id, day)`,
  );
  const found = async () => {
    const text = await everyTableAsText();
    return [visitor, salt, '203.0.113.77', 'Gecko'].map((secret) => text.includes(secret));
  };
  expect(await found()).toEqual([true, true, false, false]);
  await traffic.closeDays('2027-05-11T00:00:00Z');
  expect(await found()).toEqual([false, false, false, false]);
});

test('a close that breaks off leaves the day readable, and goes on at the next start, months later', async () => {
  const traffic = await Traffic.start(server);
  await traffic.send('2027-05-11T09:00:00Z', 1, view('/'), view('/a'));
  await server.sql(`ALTER TABLE day_total ADD CONSTRAINT breaks CHECK (breakdown <> 'all hour') NOT VALID`);
  await traffic.closeDays('2027-05-12T09:00:00Z');
  const expected = [{ day: '2027-05-11', visitors: 1, pageviews: 2 }];
  expect([await statesOf(traffic), await byDay(traffic)]).toEqual([['sealed'], expected]);

  await server.setTime('2027-09-01T09:00:00Z');
  await server.sql('ALTER TABLE day_total DROP CONSTRAINT breaks');
  await server.halt('SIGKILL');
  await server.start();
  expect([await statesOf(traffic), await byDay(traffic)]).toEqual([['closed'], expected]);
});

test('an event that comes after the seal counts in the open day, even if the clock went back', async () => {
  const traffic = await Traffic.start(server);
  await traffic.send('2027-09-01T23:59:00Z', 1, view('/'));
  await traffic.closeDays('2027-09-02T00:00:01Z');
  await traffic.send('2027-09-01T23:59:59Z', 1, view('/'));
  expect((await byDay(traffic)).map(({ day }) => day)).toEqual(['2027-09-01', '2027-09-02']);
  expect(await traffic.query({ metrics: ['pageviews'], period: 'today' })).toMatchObject({
    to: '2027-09-02',
    rows: [{ pageviews: 1 }],
  });
});

test('a change of time zone moves the day on, but never back', async () => {
  const traffic = await Traffic.start(server);
  const moveTo = (timezone: string) => ok(traffic.api.patch('', { timezone }));
  await traffic.send('2027-09-10T20:00:00Z', 1, view('/'));
  await moveTo('Asia/Tokyo');
  await traffic.send('2027-09-10T20:01:00Z', 1, view('/'));
  await moveTo('America/Los_Angeles');
  await traffic.send('2027-09-10T20:02:00Z', 1, view('/'));
  await traffic.closeDays('2027-09-12T06:59:00Z');
  expect(await statesOf(traffic)).toEqual(['closed', 'open']);
  await traffic.closeDays('2027-09-12T07:00:00Z');
  expect(await statesOf(traffic)).toEqual(['closed', 'closed']);
  expect(await byDay(traffic)).toEqual([
    { day: '2027-09-10', visitors: 1, pageviews: 1 },
    { day: '2027-09-11', visitors: 1, pageviews: 2 },
  ]);
});

test('one group opens the day of each of its projects, in its own zone and with its own salt', async () => {
  const zones = ['Pacific/Kiritimati', 'UTC', 'Etc/GMT+12'];
  const projects = await Promise.all(zones.map((timezone) => server.createProject({ timezone })));
  const appendAt = async (at: string) => {
    await server.setTime(at);
    const batch = { receivedAt: new Date(at), visitor: null, traits: {}, events: [{ type: 'pageview' }] };
    const group = [...projects, ...projects].map((project) => ({ ...batch, project }));
    await server.call('day-close/open-events#OpenEvents', 'append', group);
  };
  await appendAt('2027-09-20T09:59:00Z');
  await appendAt('2027-09-20T10:00:00Z');

  const stored = await server.sql(
    `SELECT day::text, starts_at, encode(salt, 'hex') AS salt, count(*)::int AS events
     FROM project_day JOIN open_event USING (project_id, day) WHERE project_id = ANY($1) GROUP BY 1, 2, 3 ORDER BY 2`,
    [projects.map(({ id }) => id)],
  );
  expect(stored).toMatchObject([
    { day: '2027-09-20', starts_at: new Date('2027-09-19T10:00:00Z'), events: 2 },
    { day: '2027-09-19', starts_at: new Date('2027-09-19T12:00:00Z'), events: 4 },
    { day: '2027-09-20', starts_at: new Date('2027-09-20T00:00:00Z'), events: 4 },
    { day: '2027-09-21', starts_at: new Date('2027-09-20T10:00:00Z'), events: 2 },
  ]);
  expect(new Set(stored.map(({ salt }) => salt)).size).toBe(4);
});

(onPostgres ? test : test.skip)(
  'replicas agree on visitors, close a day once, and lose no event to the seal',
  async () => {
    const traffic = await Traffic.start(server);
    const replica = await new TestServer({ database: server.database, now: '2027-10-01T23:00:00Z' }).start();
    try {
      const viaReplica = new Traffic(replica, traffic.project);
      await Promise.all([traffic, viaReplica].map((one) => one.send('2027-10-01T23:00:00Z', 1, view('/'))));
      const lateEvents = async () => {
        for (let sent = 0; sent < 20; sent++) await viaReplica.send('2027-10-01T23:59:59Z', 1, view('/'));
      };
      const closeOn = (one: TestServer) =>
        one.call('day-close/day-close#DayClose', 'close', traffic.project.id, '2027-10-01');
      await server.setTime('2027-10-02T00:00:01Z');
      await Promise.all([lateEvents(), closeOn(server), closeOn(replica)]);

      expect((await statesOf(traffic))[0]).toBe('closed');
      expect((await byDay(traffic))[0]).toMatchObject({ day: '2027-10-01', visitors: 1 });
      expect(await traffic.rows(['pageviews'], [], RANGE)).toEqual([{ pageviews: 22 }]);
    } finally {
      await replica.stop();
    }
  },
);
