import { ok } from '../../support/api.js';
import { ADMIN } from '../../support/server.js';
import { open, server } from '../flows.js';

test('an admin plays the whole story in Swagger UI, mostly with its own examples', async () => {
  const page = await open('/api/docs', { as: server.anonymous });

  const { paths } = await ok(server.anonymous.get('/api/openapi.json'));
  await page.locator('.opblock').first().waitFor();

  async function execute(method: string, path: string, parameters = {}, body?: object) {
    // Swagger UI redraws every operation on screen at each step, so only this one's section is shown.
    await page.evaluate((tag) => void window.ui.layoutActions.updateFilter(tag), paths[path][method].tags[0]);
    const operation = page.locator(`.opblock-${method}`, { has: page.locator(`[data-path="${path}"]`) });
    await operation.locator('.opblock-summary-control').click();
    for (const [name, value] of Object.entries(parameters))
      await operation.getByPlaceholder(name, { exact: true }).fill(value);
    if (body) await operation.locator('textarea').fill(JSON.stringify(body));
    const answered = page.waitForResponse((response) => response.request().method() === method.toUpperCase());
    await operation.locator('button.execute').click();
    const response = await answered;
    await operation.locator('.opblock-summary-control').click();
    expect([path, response.ok()]).toEqual([path, true]);
    return response.json();
  }

  await execute('post', '/api/auth/login', {}, ADMIN);
  const { id: projectId } = await execute('post', '/api/projects');
  const project = '/api/projects/{projectId}';
  const { id: setupRunId } = await execute('post', `${project}/setup-runs`, { projectId });

  const inRun = { projectId, 'X-Setup-Run-ID': setupRunId };
  await execute('post', `${project}/rules`, inRun);
  await execute('post', `${project}/funnels`, inRun);
  const { id: dashboardId } = await execute('post', `${project}/dashboards`, inRun);
  const widgets = `${project}/dashboards/{dashboardId}/widgets`;
  const { id: widgetId } = await execute('post', widgets, { ...inRun, dashboardId });
  await execute('patch', `${widgets}/{widgetId}`, { projectId, dashboardId, widgetId }, { title: 'Mine' });

  const undo = `${project}/setup-runs/{setupRunId}/undo`;
  const { dryRun, fingerprint } = await execute('post', undo, { projectId, setupRunId });
  expect(dryRun).toBe(true);
  await execute('post', undo, { projectId, setupRunId }, { dryRun: false, fingerprint });
  expect(await execute('get', `${project}/setup`, { projectId })).toMatchObject({
    rules: [],
    funnels: [],
    dashboards: [{ widgets: [{ title: 'Mine' }] }],
  });
});
