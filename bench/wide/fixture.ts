// A small project and one at its limits. Both have the same traffic and first dashboard, so only the setup differs.
import { ok } from '../../test/support/api.js';
import type { TestServer } from '../../test/support/server.js';
import { settle } from '../reports/month.js';
import { fillDay, fillHistory } from '../support/history.js';
import { generateDay } from '../traffic/day.js';
import { HOST, Site } from '../traffic/site.js';

export const SMALL = { rules: 5, funnels: 3, dashboards: 1, widgets: 12, runs: 10 };
export const AT_LIMITS = { rules: 500, funnels: 100, dashboards: 50, widgets: 500, runs: 10_000 };
export type Size = typeof SMALL;

export const TODAY = 6;
const SHAPE = { eventsPerDay: 5000 };
const ON_FIRST_DASHBOARD = SMALL.widgets;
/** For the items that the timed calls add. */
const SPARE_ROOM = 10;

const numbered = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, i) => make(i));

export function setupOf(size: Size) {
  const { pages } = new Site(size.rules);
  const rules = pages.map(({ path, title }, index) => ({
    name: `Rule ${index}`,
    conditions: [
      index % 5 ? { field: 'text', op: 'equals', value: title } : { field: 'href', op: 'matches', value: `${path}*` },
    ],
  }));
  const funnels = numbered(size.funnels, (index) => ({
    name: `Funnel ${index}`,
    steps: [
      { type: 'page', path: '/' },
      { type: 'rule', rule: `Rule ${index}` },
      { type: 'event', name: 'signup' },
    ],
  }));
  const queries = [
    ...['day', 'path', 'source', 'country', 'device', 'event', 'entryPath', 'rule'].map((dimension) => ({
      type: 'stats',
      metrics: ['visitors'],
      groupBy: [dimension],
    })),
    { type: 'funnel', funnel: 'Funnel 0' },
    { type: 'funnel', funnel: 'Funnel 1' },
    { type: 'journeys' },
    { type: 'clickProblems' },
  ];
  const dashboards = numbered(size.dashboards, (index) => ({ name: `Dashboard ${index}`, widgets: [] }));
  for (let index = 0; index < size.widgets; index++) {
    const { widgets } = dashboards[index < ON_FIRST_DASHBOARD ? 0 : 1 + (index % (size.dashboards - 1))];
    widgets.push({ title: `Widget ${index}`, query: queries[index % queries.length] });
  }
  return { rules, funnels, dashboards };
}

// Copies a run that made an item and deleted it, a minute further back each time. Through the API it would take minutes.
const COPY_RUN = `
  WITH copy AS (
    SELECT gen_random_uuid() AS run_id, gen_random_uuid() AS item_id, n * interval '1 minute' AS age
    FROM generate_series(1, $2) n
  ), runs AS (
    INSERT INTO setup_run (id, project_id, type, label, actor, created_at, last_change_at, change_count)
    SELECT run_id, project_id, type, label, actor, created_at - age, last_change_at - age, change_count
    FROM copy, setup_run WHERE id = $1
  )
  INSERT INTO setup_change (run_id, kind, item_id, action, before, after, created_at)
  SELECT copy.run_id, kind, copy.item_id, action, before || jsonb_build_object('id', copy.item_id),
         after || jsonb_build_object('id', copy.item_id), created_at - age
  FROM copy, setup_change c WHERE c.run_id = $1 ORDER BY age DESC, c.id`;

export async function createFixture(server: TestServer, size: Size) {
  const project = await server.createProject({ domains: [HOST] });
  const { runs, ...counts } = size;
  const limits = Object.fromEntries(Object.entries(counts).map(([kind, count]) => [kind, count + SPARE_ROOM]));
  await ok(server.admin.in(project).patch('', { limits }));
  await ok(server.admin.in(project).post('/setup/apply', { setup: setupOf(size), dryRun: false }));
  await fillHistory(server, project.id, SHAPE, TODAY);
  await fillDay(server, project.id, generateDay(SHAPE, TODAY));

  const { api } = await server.connect([project]);
  const run = await ok(api.in(project).post('/setup-runs', { label: 'Try a note' }));
  const inRun = api.in(project).with({ 'X-Setup-Run-ID': run.id });
  const note = await ok(inRun.post('/annotations', { day: '2026-03-01', text: 'Launch' }));
  await ok(inRun.delete(`/annotations/${note.id}`));
  await server.sql(COPY_RUN, [run.id, runs - 1]);
  await settle(server);

  const firstOf = async (path: string) => (await ok(api.in(project).get(path, { limit: 1 }))).items[0].id;
  return {
    projectId: project.id,
    key: api.headers,
    funnelId: await firstOf('/funnels'),
    dashboardId: await firstOf('/dashboards'),
    clickProblemId: await firstOf('/click-problems'),
  };
}

export type Fixture = Awaited<ReturnType<typeof createFixture>>;
