import { ok } from '../support/api.js';
import { TestServer, useServer } from '../support/server.js';
import { Writer } from '../support/setup.js';
import { DAYS, makeHistory } from './history.js';

const server = useServer();
let history, limited;
afterAll(() => limited?.stop());

async function stateAt(at: TestServer, day: string) {
  await at.setTime(`${day}T11:00:00Z`);
  await at.runJobs();
  const api = at.admin.in(history.project);
  const funnel = await ok(api.get(`/funnels/${history.funnel.id}/report`, { from: DAYS[0], to: DAYS[2] }));
  const journeys = await ok(api.get('/journeys', { from: DAYS[0], to: DAYS[2] }));
  return {
    visitors: funnel.steps[0].visitors,
    visits: journeys.items.reduce((sum, { visits }) => sum + visits, 0),
    missingDays: funnel.missingDays,
    runs: (await ok(api.get('/setup-runs'))).items.length,
  };
}

test('by default metrics are off, and nothing is deleted', async () => {
  await server.admin.get('/metrics').expect(404);
  history = await makeHistory(server);
  await new Writer(server.admin.in(history.project)).undo(history.run);
  expect(await stateAt(server, '2037-03-01')).toEqual({ visitors: 9, visits: 9, missingDays: [], runs: 4 });
});

test('totals and runs go once they are older than the settings allow, and the setup stays', async () => {
  await server.halt();
  const env = { KEEP_TOTALS_DAYS: '10', KEEP_RUNS_DAYS: '11' };
  limited = await new TestServer({ database: server.database, env, now: '2027-03-11T11:00:00Z' }).start();

  expect(await stateAt(limited, '2027-03-11')).toEqual({ visitors: 9, visits: 9, missingDays: [], runs: 4 });
  expect(await stateAt(limited, '2027-03-12')).toEqual({ visitors: 7, visits: 7, missingDays: [DAYS[0]], runs: 4 });
  expect(await stateAt(limited, '2027-03-15')).toEqual({ visitors: 0, visits: 0, missingDays: DAYS, runs: 0 });
  expect(await ok(limited.admin.in(history.project).get('/setup'))).toMatchObject(history.setupBefore);

  // The names of journey steps are dated up to a month ahead.
  await stateAt(limited, '2027-04-15');
  const tables = await limited.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  for (const { tablename } of tables) {
    const traces = await limited.sql(`SELECT FROM ${tablename} t WHERE t::text ~ '/thanks|news0'`);
    expect([tablename, traces]).toEqual([tablename, []]);
  }
  await limited.stop();
});
