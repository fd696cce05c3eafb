import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { Traffic, view } from '../support/traffic.js';

const env = { NODE_OPTIONS: '--max-old-space-size=200', EVENTS_IN_MEMORY: '100000' };
const server = useServer({ env });

/** Copies of the project's first event, for `count` new visitors, as another replica might have stored them. */
const insertCopies = (project, { path, sequence, count = 1 }) =>
  server.sql(
    `INSERT INTO open_event (project_id, day, hour, type, host, path, visitor, position)
     SELECT project_id, day, hour, type, host, ${path}, 1000 + n + ${sequence}, (position >> 34 << 34) + ${sequence} + n
     FROM (SELECT * FROM open_event WHERE project_id = $1 ORDER BY position LIMIT 1) model, generate_series(1, $2) n`,
    [project.id, count],
  );

test('today has an event at once, however long after later ones it is committed', async () => {
  const traffic = await Traffic.start(server);
  await traffic.send('2027-01-10T12:00:00Z', 1, view('/'));
  const pageviews = async () => (await traffic.rows(['pageviews']))[0].pageviews;
  expect(await pageviews()).toBe(1);

  const sequences = [900_000, 900_001, 899_990, 850_000, 5000];
  for (const [index, sequence] of sequences.entries()) {
    await insertCopies(traffic.project, { path: 'path', sequence });
    expect(await pageviews()).toBe(index + 2);
  }
  await traffic.send('2027-01-10T12:01:00Z', 1, view('/next'));
  expect(await traffic.rows(['pageviews', 'visitors', 'visits'])).toEqual([{ pageviews: 7, visitors: 6, visits: 6 }]);
});

test('more distinct text than fits in memory loses no event, and the answers say so', async () => {
  const traffic = await Traffic.start(server);
  const steps = ['/', '/*'].map((path) => ({ type: 'page', path }));
  await traffic.send('2027-02-10T12:00:00Z', 1, view('/'), view('/thanks'));
  const funnel = await ok(traffic.api.post('/funnels', { name: 'Funnel', steps }));
  await insertCopies(traffic.project, { path: `'/' || n || repeat('x', 1500)`, sequence: 10_000, count: 8000 });

  const check = async () => {
    const pages = await traffic.query({ metrics: ['pageviews'], groupBy: ['path'], limit: 1 });
    expect(pages).toMatchObject({ rows: [{ path: '(other)' }], exact: false });
    expect(await traffic.query({ metrics: ['pageviews', 'visitors'] })).toMatchObject({
      rows: [{ pageviews: 8002, visitors: 8001 }],
      exact: true,
    });
    const report = await ok(traffic.api.get(`/funnels/${funnel.id}/report`));
    expect(report).toMatchObject({ steps: [{ visitors: 1 }, { visitors: 1 }], exact: false });
    expect(await ok(traffic.api.get('/journeys', { limit: 1 }))).toMatchObject({ totalVisits: 8001, exact: false });
  };
  await check();
  await traffic.closeDays('2027-02-11T12:00:00Z');
  await check();
});

test('a close that goes on with less memory divides the day as it began', async () => {
  const traffic = await Traffic.start(server);
  for (const visitor of [1, 2, 3, 4, 5, 6]) await traffic.send('2027-03-10T12:00:00Z', visitor, view('/'), view('/a'));
  await server.sql(`ALTER TABLE day_total ADD CONSTRAINT breaks CHECK (breakdown <> 'all hour') NOT VALID`);
  await traffic.closeDays('2027-03-11T12:00:00Z');
  await server.sql('ALTER TABLE day_total DROP CONSTRAINT breaks');

  await server.halt();
  env.EVENTS_IN_MEMORY = '2';
  await server.start();
  expect(await server.sql('SELECT 1 FROM open_event')).toEqual([]);
  expect(await traffic.rows(['pageviews', 'visitors'], ['path'])).toEqual([
    { path: '/', pageviews: 6, visitors: 6 },
    { path: '/a', pageviews: 6, visitors: 6 },
  ]);
  expect((await ok(traffic.api.get('/journeys'))).totalVisits).toBe(6);
});
