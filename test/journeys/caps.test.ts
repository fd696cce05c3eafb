import { ok } from '../support/api.js';
import { view } from '../support/events.js';
import { useServer } from '../support/server.js';
import { newScene } from '../support/setup.js';
import { visit } from '../support/trails.js';

const server = useServer({ now: '2027-01-10T12:00:00Z' });

test('a flood of distinct pages is kept as "(other)", and no visit or visitor is lost', async () => {
  const { project, agent } = await newScene(server);
  const steps = ['*', '/thanks'].map((path) => ({ type: 'page', path }));
  const funnel = await ok(agent.api.post('/funnels', { name: 'Funnel', steps }));
  for (const person of [1, 2]) await visit(server, project, person, [view('/'), view('/thanks')]);
  // 10,002 visitors with five pages each, all different. Ingest would take too long.
  await server.sql(
    `INSERT INTO open_event (project_id, day, hour, type, host, path, visitor, position)
     SELECT project_id, day, hour, type, host, '/junk-' || n, n / 5, n
     FROM (SELECT * FROM open_event LIMIT 1) model, generate_series(0, 50009) n`,
  );
  await server.setTime('2027-01-11T12:00:00Z');
  await server.runJobs();

  const capped = { exact: false, notes: expect.arrayContaining([expect.stringContaining('(other)')]) };
  const report = (query = {}) => ok(agent.api.get(`/funnels/${funnel.id}/report`, query));
  expect(await report()).toMatchObject({ steps: [{ visitors: 10_004 }, { visitors: 2 }], exact: true });
  expect(await report({ groupBy: 'entryPath', limit: 2 })).toMatchObject({
    ...capped,
    groups: [
      { value: '(other)', visitors: [3, 0] },
      { value: '/', visitors: [2, 2] },
    ],
  });

  expect(await ok(agent.api.get('/journeys'))).toMatchObject({ ...capped, totalVisits: 10_004 });
  expect((await ok(agent.api.get('/journeys', { end: '/thanks' }))).items).toMatchObject([{ visits: 2 }]);
  const [{ places }] = await server.sql('SELECT places FROM journey_step');
  expect(places.split('\n')).toHaveLength(50_001);
}, 120_000);
