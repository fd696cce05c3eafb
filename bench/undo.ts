// What recording, MCP and undo cost, each against the plain write that it rides on.
import { TestServer } from '../test/support/server.js';
import { callTool, send } from './support/plain-client.js';
import { ms, type Row } from './support/rows.js';
import { median, timed } from './support/timing.js';

const ROOMY = { rules: 100_000, funnels: 100_000, dashboards: 100_000, widgets: 100_000 };

const rule = (index: number | string) => ({
  name: `Rule ${index}`,
  conditions: [{ field: 'text', op: 'equals', value: `Button ${index}` }],
});

async function newProject(server: TestServer) {
  const project = await server.createProject();
  await server.admin.in(project).patch('', { limits: ROOMY }).expect(200);
  const key = (await server.connect([project])).api.headers;
  const as =
    (headers: object) =>
    (path: string, body: object, method = 'POST') =>
      send(method, `${server.url}/api/projects/${project.id}${path}`, headers, body);
  const startRun = async () => {
    const { id } = await as(key)('/setup-runs', { label: 'Benchmark' });
    return { id, write: as({ ...key, 'x-setup-run-id': id }) };
  };
  return { projectId: project.id, key, person: as(server.admin.headers), startRun };
}

/** Four in five writes create, in the mix of a real task; the rest rename. */
async function writeTask(write, count: number) {
  const dashboard = await write('/dashboards', { name: 'Dashboard' });
  let last = {};
  for (let index = 1; index < count; index++) {
    const steps = [
      { type: 'page', path: '/' },
      { type: 'rule', ruleId: last.rule },
    ];
    const widget = {
      title: `Widget ${index}`,
      query: { type: 'funnel', funnelId: last.funnel },
      layout: { x: 0, y: index, w: 6, h: 1 },
    };
    if (index % 5 === 0) await write(`/rules/${last.rule}`, { name: `Renamed ${index}` }, 'PATCH');
    else if (index % 5 < 3) last = { rule: (await write('/rules', rule(index))).id };
    else if (index % 5 === 3) last.funnel = (await write('/funnels', { name: `Funnel ${index}`, steps })).id;
    else await write(`/dashboards/${dashboard.id}/widgets`, widget);
  }
}

let tasks = 0;

/** As many changes in one call, for the sizes at which only the undo is timed. */
function applyTask(write, count: number) {
  const task = `Task ${++tasks}`;
  const named = (share: number) => Array.from({ length: count * share }, (_, index) => `${task} ${index}`);
  const rules = named(0.5).map((name, index) => ({ name, conditions: rule(`${tasks} of ${index}`).conditions }));
  const funnels = named(0.25).map((name) => ({
    name,
    steps: [
      { type: 'page', path: '/' },
      { type: 'rule', rule: name },
    ],
  }));
  const widgets = named(0.25)
    .slice(1)
    .map((title) => ({ title, query: { type: 'funnel', funnel: title } }));
  return write('/setup/apply', { setup: { rules, funnels, dashboards: [{ name: task, widgets }] }, dryRun: false });
}

/** The ways to write take turns, each in a project of its own, so that noise and growth hit them alike. */
async function compareWrites(server: TestServer) {
  const times = { plain: [], recorded: [], mcp: [] };
  for (let round = 0; round < 18; round++) {
    const [plain, recorded, viaMcp] = [await newProject(server), await newProject(server), await newProject(server)];
    const [run, mcpRun] = [await recorded.startRun(), await viaMcp.startRun()];
    const ways = {
      plain: (index) => plain.person('/rules', rule(index)),
      recorded: (index) => run.write('/rules', rule(index)),
      mcp: (index) =>
        callTool(server.url, viaMcp.key, 'create_rule', {
          projectId: viaMcp.projectId,
          setupRunId: mcpRun.id,
          ...rule(index),
        }),
    };
    for (let index = 0; index < 30; index++) {
      for (const [name, write] of Object.entries(ways)) times[name].push(await timed(() => write(index)));
    }
  }
  const warm = (all: number[]) => all.slice(all.length / 3);
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(warm(all))]));
}

async function writeAndUndo(server: TestServer, runCount: number, changesPerRun: number, task = writeTask) {
  const { person, startRun } = await newProject(server);
  const runIds = [];
  let writing = 0;
  while (runIds.length < runCount) {
    const run = await startRun();
    runIds.push(run.id);
    writing += await timed(() => task(run.write, changesPerRun));
  }
  const previews = [];
  while (previews.length < 3) previews.push(await timed(() => person('/setup-runs/undo', { runIds })));
  const undoing = await timed(async () => {
    const { counts, entries } = await person('/setup-runs/undo', { runIds, dryRun: false });
    if (counts.deleted !== entries.length) throw new Error(`The undo left items: ${JSON.stringify(counts)}`);
  });
  return { writing, previewing: median(previews), undoing };
}

async function mediansOf(rounds: number, measure: () => ReturnType<typeof writeAndUndo>) {
  const all = [];
  while (all.length < rounds) all.push(await measure());
  return Object.fromEntries(Object.keys(all[0]).map((name) => [name, median(all.map((times) => times[name]))]));
}

export default async function measureUndo() {
  const server = await new TestServer().start();
  const ratio = (measure: string, part: number, whole: number, most: number): Row => ({
    measure,
    figure: `${(part / whole).toFixed(2)} (${ms(part)} against ${ms(whole)})`,
    target: `at most ${most}`,
    met: part / whole <= most,
  });
  try {
    const { plain, recorded, mcp } = await compareWrites(server);
    const small = await mediansOf(15, () => writeAndUndo(server, 1, 20));
    const large = await writeAndUndo(server, 1, 2000);
    const thousand = await mediansOf(3, () => writeAndUndo(server, 10, 100, applyTask));
    const tenThousand = await writeAndUndo(server, 100, 100, applyTask);
    return [
      ratio('a recorded write against an unrecorded one', recorded, plain, 1.3),
      ratio('a write through MCP against the API', mcp, recorded, 1.5),
      ratio('undoing 20 changes against writing them', small.undoing, small.writing, 0.25),
      ratio('undoing 2,000 changes against writing them', large.undoing, large.writing, 0.25),
      ratio('previewing 10,000 changes in 100 runs against 1,000', tenThousand.previewing, thousand.previewing, 12),
      ratio('undoing 10,000 changes in 100 runs against 1,000', tenThousand.undoing, thousand.undoing, 12),
    ];
  } finally {
    await server.stop();
  }
}
