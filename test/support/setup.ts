import { type Api, ok } from './api.js';
import type { TestServer } from './server.js';

export const textIs = (value: string) => [{ field: 'text', op: 'equals', value }];
export const VISITORS = { type: 'stats', metrics: ['visitors'] };

type Item = { id: string; dashboardId?: string };

/** Shorthand for the setup writes of one caller in one project. Each must succeed. */
export class Writer {
  constructor(readonly api: Api) {}

  rule = (name = 'Rule', text = 'Buy') => ok(this.api.post('/rules', { name, conditions: textIs(text) }));
  funnel = (rule: Item, name = 'Funnel') => ok(this.api.post('/funnels', { name, steps: stepsVia(rule) }));
  dashboard = (name = 'Dashboard') => ok(this.api.post('/dashboards', { name }));
  widget = (dashboard: Item, title = 'Widget', query: object = VISITORS) =>
    ok(this.api.post(`/dashboards/${dashboard.id}/widgets`, { title, query }));

  edit = (list: string, item: Item, fields: object) => ok(this.api.patch(pathOf(list, item), fields));
  remove = (list: string, item: Item) => ok(this.api.delete(pathOf(list, item)));

  /** A new run, and a writer that joins it. */
  async startRun(label = 'Task') {
    const { id } = await ok(this.api.post('/setup-runs', { label }));
    return Object.assign(new Writer(this.api.with({ 'X-Setup-Run-ID': id })), { id });
  }

  preview = (run: Item, input: object = {}) => ok(this.api.post(`/setup-runs/${run.id}/undo`, input));
  undo = (run: Item, input: object = {}) => this.preview(run, { dryRun: false, ...input });
  undoMany = (input: object) => ok(this.api.post('/setup-runs/undo', { dryRun: false, ...input }));
  redo = (report: { undoRunId: string }) => this.undo({ id: report.undoRunId });
  run = (run: Item) => ok(this.api.get(`/setup-runs/${run.id}`));

  /** Every list, as the API gives it. */
  async lists() {
    const list = async (path: string) => (await ok(this.api.get(path, { limit: 500 }))).items;
    const [rules, funnels, dashboards, annotations] = await Promise.all(
      ['/rules', '/funnels', '/dashboards', '/annotations'].map(list),
    );
    const widgets = (await Promise.all(dashboards.map(({ id }) => list(`/dashboards/${id}/widgets`)))).flat();
    return { rules, funnels, dashboards, widgets, annotations };
  }
}

export const EMPTY = { rules: [], funnels: [], dashboards: [], widgets: [], annotations: [] };

export const stepsVia = (rule: Item) => [
  { type: 'page', path: '/' },
  { type: 'rule', ruleId: rule.id },
];
export const showing = (funnel: Item) => ({ type: 'funnel', funnelId: funnel.id });

export const pathOf = (list: string, item: Item) =>
  `${list === 'widgets' ? `/dashboards/${item.dashboardId}` : ''}/${list}/${item.id}`;

export const entryFor = (report, item: Item) => report.entries.find(({ itemId }) => itemId === item.id);

/** A new project, with a person and an agent who may both write to it. */
export async function newScene(server: TestServer) {
  const project = await server.createProject();
  const key = await server.connect([project]);
  const person = new Writer(server.admin.in(project));
  const agent = new Writer(key.api.in(project));
  const setLimits = (limits: object) => ok(person.api.patch('', { limits }));
  return { project, key, person, agent, setLimits };
}
