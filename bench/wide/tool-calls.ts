// One call of everything that is both a route and a tool. It leaves the setup as it was.
import { dateOf } from '../traffic/day.js';
import { type Fixture, TODAY } from './fixture.js';
import type { Call } from './stopwatch.js';

const WEEK = { period: '7d' };
const PLAIN_READS =
  'list_projects get_project get_install_status get_realtime list_rules list_funnels list_dashboards list_annotations list_setup_runs';
const REPORTS = 'get_overview list_clicked_elements list_events get_journeys list_click_problems';
const textIs = (value: string) => [{ field: 'text', op: 'equals', value }];
const stepsTo = (step: object) => [{ type: 'page', path: '/' }, step];

async function read(call: Call, { funnelId, dashboardId, clickProblemId }: Fixture) {
  for (const name of PLAIN_READS.split(' ')) await call(name);
  for (const name of REPORTS.split(' ')) await call(name, WEEK);
  for (const by of ['day', 'path', 'rule']) {
    await call('query_stats', { ...WEEK, metrics: ['visitors'], groupBy: [by] }, { variant: `by ${by}` });
  }
  await call('preview_rule', { ...WEEK, conditions: textIs('Menu') });
  await call('preview_funnel', { steps: stepsTo({ type: 'page', path: '/cart' }) });
  await call('get_funnel', { funnelId });
  await call('get_funnel_report', { ...WEEK, funnelId });
  await call('get_dashboard', { dashboardId });
  await call('get_dashboard_data', { ...WEEK, dashboardId });
  await call('get_click_problem', { ...WEEK, clickProblemId });
}

async function write(call: Call, { clickProblemId }: Fixture, word: string) {
  const { id: ruleId } = await call('create_rule', { name: word, conditions: textIs(word) });
  await call('get_rule', { ruleId });
  const { id: funnelId } = await call('create_funnel', { name: word, steps: stepsTo({ type: 'rule', ruleId }) });
  await call('update_rule', { ruleId, conditions: textIs(`${word} again`) });
  await call('update_funnel', { funnelId, steps: stepsTo({ type: 'event', name: word }) });
  const { id: dashboardId } = await call('create_dashboard', { name: word });
  await call('update_dashboard', { dashboardId, name: 'Renamed' });
  const { id: widgetId } = await call('create_widget', {
    dashboardId,
    title: word,
    query: { type: 'funnel', funnelId },
  });
  await call('update_widget', { dashboardId, widgetId, title: 'Renamed' });
  await call('arrange_widgets', { dashboardId, widgets: [{ widgetId, x: 6, y: 0, w: 6, h: 4 }] });
  const { id: annotationId } = await call('create_annotation', { day: dateOf(TODAY), text: word });
  await call('update_annotation', { annotationId, text: 'Reworded' });
  await call('set_click_problem_status', { clickProblemId, status: 'open', note: word });

  await call('delete_annotation', { annotationId });
  await call('delete_widget', { dashboardId, widgetId });
  await call('delete_dashboard', { dashboardId });
  await call('delete_funnel', { funnelId });
  await call('delete_rule', { ruleId });
}

/** The tool gives a long export in parts. */
async function exportSetup(call: Call) {
  const parts = [await call('export_setup')];
  while (parts.at(-1).nextCursor) parts.push(await call('export_setup', { cursor: parts.at(-1).nextCursor }));
  const lists = ['rules', 'funnels', 'dashboards', 'annotations'];
  return Object.fromEntries(lists.map((list) => [list, parts.flatMap((part) => part[list] ?? [])]));
}

async function applyAndUndo(call: Call, word: string) {
  await call('apply_setup', { setup: await exportSetup(call) }, { variant: 'all, unchanged' });
  await call('start_setup_run', { label: word });

  async function addInRun() {
    const funnel = { name: word, steps: stepsTo({ type: 'rule', rule: word }) };
    const setup = { rules: [{ name: word, conditions: textIs(word) }], funnels: [funnel] };
    await call('apply_setup', { setup, dryRun: false }, { variant: 'two items' });
    return (await call('list_setup_runs', { limit: 1 }, { variant: 'the newest' })).items[0].id;
  }
  const setupRunId = await addInRun();
  await call('get_setup_run', { setupRunId });
  await call('undo_setup_run', { setupRunId }, { variant: 'preview' });
  await call('undo_setup_run', { setupRunId, dryRun: false });
  await call('undo_changes', { runIds: [await addInRun()], dryRun: false });
}

/** `word` must be new each time. */
export async function callTools(call: Call, fixture: Fixture, word: string) {
  await read(call, fixture);
  await write(call, fixture, word);
  await applyAndUndo(call, word);
}
