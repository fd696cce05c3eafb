import { setTimeout as sleep } from 'node:timers/promises';
import { ok } from '../support/api.js';
import { connectAgent } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { Writer } from '../support/setup.js';
import { click, Traffic, view } from '../support/traffic.js';
import { until, Workload } from './workload.js';

const CRASHES = Number(process.env.CRASHES ?? 5);
const at = (day: number) => new Date(Date.UTC(2027, 2, 1 + day, 10));
const server = useServer({ now: at(0).toISOString() });

test(
  `${CRASHES} times kill -9, amid events, writes, undos and a close, loses nothing and leaves nothing half done`,
  async () => {
    const shop = await Traffic.start(server);
    const writer = new Writer(shop.api);
    const funnel = await writer.funnel(await writer.rule());
    const reportsOf = async (day: string) => {
      const range = { from: day, to: day };
      return [
        await shop.rows(['visitors', 'visits', 'pageviews', 'clicks'], ['path'], range),
        await shop.rows(['visitors', 'clicks'], ['rule'], range),
        (await ok(shop.api.get(`/funnels/${funnel.id}/report`, range))).steps,
        (await ok(shop.api.get('/journeys', range))).items,
      ];
    };
    const closeOf = async (day: string) => {
      const sql = `SELECT state, cardinality(done_steps) AS done FROM project_day WHERE project_id = $1 AND day = $2`;
      return (await server.sql(sql, [shop.project.id, day]))[0];
    };

    const workloads = [];
    let killedInClose = 0;
    for (let crash = 0; crash < CRASHES; crash++) {
      const day = at(crash).toISOString().slice(0, 10);
      for (const visitor of [1, 2]) await shop.send(at(crash), visitor, view('/'), click('/', 'Buy'), view('/thanks'));
      const reports = await reportsOf(day);
      if (crash % 5 === 0) workloads.push(await Workload.prepare(server));
      const workload = workloads.at(-1);
      workload.start(server);
      await workload.progress();

      await server.setTime(at(crash + 1));
      void server.runJobs();
      let close;
      await until(async () => (close = await closeOf(day)).state === 'closed' || close.done > (crash * 3) % 7);
      if (close.state === 'sealed') killedInClose++;
      await sleep(crash % 4);
      await server.halt('SIGKILL');
      await workload.stop();

      await server.start();
      expect(await server.sql(`SELECT FROM project_day WHERE day <= $1 AND state <> 'closed'`, [day])).toEqual([]);
      expect(await reportsOf(day)).toEqual(reports);
      await workload.verify(server);
    }
    for (const workload of workloads.slice(0, -1)) await workload.verify(server);
    expect(workloads.flatMap(({ refusals }) => refusals)).toEqual([]);
    expect(killedInClose).toBeGreaterThan(0);
  },
  CRASHES * 90_000,
);

test('SIGTERM ends the server under load, and all that it took in is finished or refused for now', async () => {
  const workload = await Workload.prepare(server);
  const project = await server.createProject();
  const agent = await connectAgent(server.url, (await server.connect([project])).token);
  const results = [];
  async function keepCalling() {
    for (;;)
      results.push(
        await agent.attempt('create_annotation', { projectId: project.id, day: '2027-03-01', text: 'Note' }),
      );
  }
  const calls = Promise.allSettled([1, 2, 3, 4].map(keepCalling));
  workload.start(server);
  await workload.progress();

  await server.halt('SIGTERM');
  await Promise.all([workload.stop(), calls]);
  await server.start();
  await workload.verify(server);
  expect(workload.refusals.filter((refusal) => !refusal.includes('answered 503'))).toEqual([]);
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  const [{ count }] = await server.sql('SELECT count(*)::int FROM annotation WHERE project_id = $1', [project.id]);
  expect(count).toBe(results.length);
});
