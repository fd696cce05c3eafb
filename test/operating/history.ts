import { ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import type { TestServer } from '../support/server.js';
import { newScene, showing, textIs, Writer } from '../support/setup.js';

export const DAYS = ['2027-03-01', '2027-03-02', '2027-03-03'];
export const TODAY = `${DAYS[2]}T12:00:00Z`;
const RANGE = { from: DAYS[0], to: DAYS[2] };

const AWKWARD = 'Zoë’s "größte" \\ {NULL}, 🛒';
const element = { tag: 'button', text: 'Buy' };

export const visit = (server: TestServer, project: { id: string }, visitor: number) =>
  postEvents(browserAt(server.anonymous, `203.0.113.${visitor}`), project, [
    view(`/?utm_source=news${visitor % 2}`),
    { ...view(), type: 'click', element },
    { ...view(), type: 'problem', kind: 'dead', element },
    view(`/thanks/${'abc'[visitor % 3]}`),
    { ...view(), type: 'custom', name: 'buy', props: { plan: AWKWARD }, revenue: { amount: 19.9, currency: 'EUR' } },
  ]).expect(202);

/** Two closed days and an open one, a person's setup, and an agent's open run that has changes of every kind. */
export async function makeHistory(server: TestServer) {
  await server.setTime(`${DAYS[0]}T09:00:00Z`);
  const { project, person, agent } = await newScene(server);
  const rule = await person.rule(AWKWARD);
  const funnel = await person.funnel(rule);
  const dashboard = await person.dashboard();
  const widget = await person.widget(dashboard);

  for (const [index, day] of DAYS.entries()) {
    await server.setTime(`${day}T10:00:00Z`);
    await server.runJobs();
    for (let visitor = 1; visitor <= index + 2; visitor++) await visit(server, project, visitor);
  }
  const undone = await agent.startRun('Undone');
  await undone.rule('Short-lived');
  await agent.undo(undone);
  const setupBefore = await ok(person.api.get('/setup'));

  const run = await agent.startRun('Still open');
  await run.edit('rules', rule, { conditions: textIs('Order') });
  await run.remove('widgets', widget);
  await run.widget(await run.dashboard('New'), 'Funnel', showing(await run.funnel(await run.rule('New'))));
  await ok(run.api.post('/annotations', { day: DAYS[1], text: 'Launch' }));
  const [problem] = (await ok(person.api.get('/click-problems', RANGE))).items;
  await ok(run.api.put(`/click-problems/${problem.id}/status`, { status: 'ignored' }));
  await server.setTime(TODAY);
  return { project: { id: project.id }, funnel: { id: funnel.id }, run: { id: run.id }, setupBefore };
}

type History = Awaited<ReturnType<typeof makeHistory>>;

export async function readReports(server: TestServer, { project, funnel, run }: History) {
  const api = server.admin.in(project);
  const reports = [
    `/funnels/${funnel.id}/report`,
    '/journeys',
    '/click-problems',
    '/overview',
    '/clicked-elements',
    '/events',
  ];
  const queries = [
    { metrics: ['visitors', 'visits', 'bounceRate', 'visitSeconds'], groupBy: ['day', 'source'] },
    { metrics: ['pageviews'], groupBy: ['hour', 'path'] },
    { metrics: ['clicks', 'visitors'], groupBy: ['rule'] },
    { metrics: ['events', 'revenue'], groupBy: ['event', 'prop:plan'] },
  ];
  const setup = ['', '/setup', '/setup-runs', `/setup-runs/${run.id}`];
  return Promise.all([
    ...reports.map((path) => ok(api.get(path, RANGE))),
    ...queries.map((query) => ok(api.post('/query', { ...query, ...RANGE }))),
    ...setup.map((path) => ok(api.get(path))),
    new Writer(api).preview(run),
  ]);
}

/** Undoes the open run, and checks that the setup is as it was before. */
export async function expectUndoable(server: TestServer, { project, funnel, run, setupBefore }: History) {
  const person = new Writer(server.admin.in(project));
  const { entries } = await person.undo(run);
  expect(entries.map(({ kind, outcome }) => `${kind} ${outcome}`).sort()).toEqual([
    'annotation deleted',
    'clickProblem reverted',
    'dashboard deleted',
    'funnel deleted',
    'rule deleted',
    'rule reverted',
    'widget deleted',
    'widget restored',
  ]);
  expect(await ok(person.api.get('/setup'))).toMatchObject(setupBefore);
  const { steps, missingDays } = await ok(person.api.get(`/funnels/${funnel.id}/report`, RANGE));
  expect([steps.map(({ visitors }) => visitors), missingDays]).toEqual([[9, 9], []]);
}
