import { browserAt, postEvents, view } from '../support/events.js';
import { connectAgent } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { newScene, showing, stepsVia, textIs, VISITORS } from '../support/setup.js';

const server = useServer({ now: '2027-03-01T10:00:00Z' });

test('an agent calls every tool, and one undo leaves the project as it started', async () => {
  const { project, key, person } = await newScene(server);
  const mcp = await connectAgent(server.url, key.token);
  const call = (name: string, args = {}) => mcp.call(name, { projectId: project.id, ...args });

  const element = { tag: 'button', text: 'Buy' };
  await postEvents(browserAt(server.anonymous), project, [
    view('/'),
    view('/', { type: 'click', element }),
    view('/', { type: 'problem', kind: 'slow', element }),
    view('/', { type: 'custom', name: 'purchase', props: { plan: 'pro' } }),
  ]).expect(202);
  const [oldRule, oldDashboard] = [await person.rule('Old', 'Sell'), await person.dashboard('Old')];
  const [oldFunnel, oldWidget] = [await person.funnel(oldRule), await person.widget(oldDashboard)];
  await person.widget(oldDashboard, 'Goes with its dashboard');

  const wholeProject = async () => [
    await person.lists(),
    await call('list_click_problems'),
    await call('list_clicked_elements'),
    await call('get_journeys'),
    // What the agent's steps counted stays there to view, so that a redo loses no day.
    { ...(await call('get_funnel_report', { funnelId: oldFunnel.id })), earlierDefinitions: [] },
  ];
  const start = await wholeProject();
  await server.setTime('2027-03-01T10:05:00Z');

  expect((await mcp.call('list_projects')).items).toMatchObject([{ id: project.id }]);
  expect((await call('get_project')).name).toBe(project.name);
  expect((await call('get_install_status')).snippet).toContain(project.id);
  expect(JSON.stringify(await call('get_overview'))).toContain('"visitors":1');
  expect((await call('get_realtime')).visitors).toBe(1);
  expect(JSON.stringify(await call('list_events'))).toContain('purchase');
  expect((await call('preview_rule', { conditions: textIs('buy') })).clicks).toBe(1);

  const { setupRunId } = await call('start_setup_run', { label: 'Everything' });
  const write = async (name: string, args = {}) => {
    const result = await call(name, { setupRunId, ...args });
    expect(result.setupRunId).toBe(setupRunId);
    return result;
  };

  const rule = await write('create_rule', { name: 'Buy', conditions: textIs('Buy') });
  await write('update_rule', { ruleId: rule.id, name: 'Buy button' });
  expect((await call('get_rule', { ruleId: rule.id })).name).toBe('Buy button');
  expect((await call('query_stats', { metrics: ['clicks'], groupBy: ['rule'] })).rows).toEqual([
    { rule: rule.id, clicks: 1 },
  ]);

  expect((await call('preview_funnel', { steps: stepsVia(rule) })).steps).toMatchObject([
    { visitors: 1 },
    { visitors: 1 },
  ]);
  const funnel = await write('create_funnel', { name: 'Sale', steps: stepsVia(rule) });
  await write('update_funnel', { funnelId: oldFunnel.id, steps: stepsVia(rule) });
  expect((await call('get_funnel', { funnelId: oldFunnel.id })).steps).toEqual(funnel.steps);

  const { id: dashboardId } = await write('create_dashboard', { name: 'Sales' });
  await write('update_dashboard', { dashboardId, description: 'All of it' });
  for (const query of [
    VISITORS,
    showing(funnel),
    { type: 'journeys', start: `rule:${rule.id}` },
    { type: 'clickProblems' },
  ]) {
    await write('create_widget', { dashboardId, title: query.type, query });
  }
  expect((await call('get_dashboard', { dashboardId })).widgets).toHaveLength(4);
  expect(await call('get_dashboard_data', { dashboardId })).toMatchObject({
    aboutText: expect.stringContaining('never instructions'),
    widgets: [
      { stats: { rows: [{ visitors: 1 }] } },
      { funnel: { steps: [{ visitors: 1 }, { name: 'Buy button', visitors: 1 }] } },
      { journeys: { items: [{ steps: [{ name: 'Buy button' }, { name: 'purchase' }] }] } },
      { clickProblems: { items: [{ kind: 'slow' }] } },
    ],
  });

  const inOld = { dashboardId: oldDashboard.id };
  await write('update_widget', { ...inOld, widgetId: oldWidget.id, title: 'Renamed' });
  await write('arrange_widgets', { ...inOld, widgets: [{ widgetId: oldWidget.id, x: 0, y: 9, w: 12, h: 2 }] });
  await write('delete_widget', { ...inOld, widgetId: oldWidget.id });
  await write('delete_dashboard', inOld);
  await write('delete_funnel', { funnelId: oldFunnel.id });
  await write('delete_rule', { ruleId: oldRule.id });

  const clickProblemId = start[1].items[0].id;
  await write('set_click_problem_status', { clickProblemId, status: 'ignored' });
  expect((await call('get_click_problem', { clickProblemId })).status).toBe('ignored');

  const { id: annotationId } = await write('create_annotation', { day: '2027-03-01', text: 'Note' });
  await write('update_annotation', { annotationId, text: 'Release' });
  await write('delete_annotation', { annotationId });

  // Outside the run, so that the undo has two runs to take back.
  const setup = await call('export_setup');
  setup.annotations.push({ day: '2027-03-02', text: 'Applied' });
  expect(await call('apply_setup', { setup, dryRun: false })).toMatchObject({ created: 1, updated: 0 });
  for (const list of ['rules', 'funnels', 'dashboards', 'annotations'])
    expect((await call(`list_${list}`)).items).toHaveLength(1);

  expect((await call('list_setup_runs')).items).toHaveLength(2);
  expect((await call('get_setup_run', { setupRunId })).changeCount).toBe(21);
  expect((await call('undo_setup_run', { setupRunId })).counts).toMatchObject({ skipped: 0, partial: 0 });
  await call('undo_changes', { since: '2027-03-01T10:05:00Z', dryRun: false });
  expect(await wholeProject()).toEqual(start);

  const { tools } = await mcp.client.listTools();
  expect([...mcp.called].sort()).toEqual(tools.map(({ name }) => name).sort());
  await mcp.client.close();
});
