import { setTimeout as sleep } from 'node:timers/promises';
import { ok } from '../../support/api.js';
import { addPerson } from '../../support/people.js';
import { EMPTY, newScene, VISITORS } from '../../support/setup.js';
import { custom, Traffic, view } from '../../support/traffic.js';
import { checkLooks, expectAccessible } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from '../app/changes-screen.js';
import { chooseAction, dashboardAt, drag, HOSTILE, outage, region, sentBy, submit } from './dashboards-screen.js';
import { expectTexts } from './overview-shop.js';

const NOW = '2027-03-10T12:00:00Z';
beforeAll(() => server.setTime(NOW));

test('a dashboard is made, gets a widget, and is deleted; an edit leaves an agent’s meanwhile alone', async () => {
  const { project, person, agent } = await newScene(server);
  await new Traffic(server, project).send(NOW, 1, view('/pricing'), view('/about'));
  const page = await open(`/projects/${project.id}/dashboards`);
  await page.getByText('No dashboards yet').waitFor();
  await button(page, 'New dashboard').click();
  await page.getByLabel('Name').fill('Growth');
  await page.keyboard.press('Enter');
  await page.getByText('No widgets yet').waitFor();

  await button(page, 'Add widget').click();
  await page.getByLabel('Chart', { exact: true }).selectOption('table');
  await button(page, 'Add filter').click();
  await page.getByRole('combobox', { name: 'Value of filter 1' }).click();
  await page.getByRole('option', { name: '/pricing' }).click();
  await page
    .getByRole('group', { name: 'Preview' })
    .getByRole('row', { name: /Mar 10, 2027 1$/ })
    .waitFor();
  await expectAccessible(page);
  await submit(page, 'Add to dashboard');
  const [widget] = (await person.lists()).widgets;
  const filters = [{ field: 'path', op: 'equals', value: '/pricing' }];
  expect(widget.query).toEqual({ ...VISITORS, groupBy: ['day'], filters, chart: 'table' });

  await chooseAction(page, 'Visitors by day', 'Edit');
  await page.getByLabel('Shows').selectOption('journeys');
  await agent.edit('widgets', widget, { title: 'Named by the agent' });
  expect(await sentBy(page, 'PATCH', () => submit(page, 'Save'))).toEqual({ query: { type: 'journeys' } });
  await region(page, 'Named by the agent').getByText('/about').waitFor();

  await chooseAction(page, 'Growth', 'Edit');
  await page.getByLabel('Description').fill('Weekly');
  expect(await sentBy(page, 'PATCH', () => submit(page, 'Save'))).toEqual({ description: 'Weekly' });

  await chooseAction(page, 'Named by the agent', 'Delete');
  await submit(page, 'Delete widget');
  await page.getByText('No widgets yet').waitFor();
  await chooseAction(page, 'Growth', 'Delete');
  await submit(page, 'Delete dashboard');
  await page.getByText('No dashboards yet').waitFor();
  expect(await person.lists()).toEqual(EMPTY);
});

test('nothing asks for a dashboard that a person or an agent has deleted', async () => {
  const { project, agent } = await newScene(server);
  const [, theirs] = [await agent.dashboard('Mine'), await agent.dashboard('Theirs'), await agent.dashboard('Kept')];
  const page = await open(`/projects/${project.id}/dashboards`, { prepare: (tab) => tab.clock.setFixedTime(NOW) });
  const cards = page.getByRole('list', { name: 'Dashboards' }).getByRole('listitem');
  await expectTexts(cards, ['Mine 0 widgets', 'Theirs 0 widgets', 'Kept 0 widgets']);
  // The cards of an old list would now be on screen for long enough to ask.
  await page.route('**/api/**/dashboards?*', (route) => sleep(300).then(() => route.continue()));

  await page.getByRole('link', { name: 'Mine' }).click();
  await page.getByText('No widgets yet').waitFor();
  await agent.remove('dashboards', theirs);
  await page.clock.setFixedTime('2027-03-10T12:01:00Z');
  await page.goBack();
  await expectTexts(cards, ['Mine 0 widgets', 'Kept 0 widgets']);

  await page.getByRole('link', { name: 'Mine' }).click();
  await chooseAction(page, 'Mine', 'Delete');
  // The person comes back to the window between the deletion and its answer.
  await page.route('**/api/**/dashboards/*', async (route) => {
    if (route.request().method() !== 'DELETE') return route.continue();
    const response = await route.fetch();
    await page.clock.setFixedTime('2027-03-10T12:02:00Z');
    await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
    await route.fulfill({ response });
  });
  await submit(page, 'Delete dashboard');
  await expectTexts(cards, ['Kept 0 widgets']);
});

test('opening writes nothing, a move stores only what moved, and a refused move goes back', async () => {
  const { project, agent } = await newScene(server);
  const dashboard = await agent.dashboard();
  const add = (title: string, x: number, y: number) =>
    ok(agent.api.post(`/dashboards/${dashboard.id}/widgets`, { title, query: VISITORS, layout: { x, y, w: 4, h: 2 } }));
  await add('First', 0, 0);
  await add('Overlapping', 2, 1);
  const { id: widgetId } = await add('Far below', 8, 50);

  const writes = [];
  const page = await open(dashboardAt(project, dashboard), {
    expectedErrors: /status of 502/,
    prepare: async (tab) => tab.on('request', (request) => request.method() !== 'GET' && writes.push(request.url())),
  });
  const widget = region(page, 'Far below');
  await widget.getByText('Visitors').waitFor();
  const grip = button(page, 'Move or resize Far below');
  await grip.click();
  await page.keyboard.press('ArrowRight');

  const stored = async (act: () => Promise<unknown>) => (await sentBy(page, 'PUT', act)).widgets;
  const press = (key: string) => stored(() => page.keyboard.press(key));
  expect(await press('ArrowLeft')).toEqual([{ widgetId, x: 7, y: 0, w: 4, h: 2 }]);
  expect(await press('Shift+ArrowDown')).toEqual([{ widgetId, x: 7, y: 0, w: 4, h: 3 }]);
  await page.getByText('Far below: column 8, row 1, 4 wide and 3 high').waitFor();
  const corner = widget.locator('..').locator('.react-resizable-handle');
  expect(await stored(() => drag(corner, 100, 90))).toEqual([{ widgetId, x: 7, y: 0, w: 5, h: 4 }]);
  expect(writes).toHaveLength(3);

  await button(page, 'Move or resize First').focus();
  await add('Added meanwhile', 0, 60);
  await press('ArrowDown');
  await region(page, 'Added meanwhile').getByText('Visitors').waitFor();
  const titles = ['Overlapping', 'Far below', 'First', 'Added meanwhile'];
  expect(await page.getByRole('heading', { level: 2 }).allTextContents()).toEqual(titles);
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Move or resize First');

  const before = await widget.boundingBox();
  await outage(page, /\/layout$/);
  await drag(grip, -700, 0);
  await page.getByText('The server answered with status 502').waitFor();
  const isBack = ([element, x]) => element.getBoundingClientRect().x === x;
  await page.waitForFunction(isBack, [await widget.elementHandle(), before.x]);
});

test('a viewer sees every kind of widget, hostile text as text, and no way to edit', async () => {
  const { project, agent } = await newScene(server);
  const revenue = (amount: number, currency: string) => custom('/', HOSTILE, { revenue: { amount, currency } });
  await new Traffic(server, project).send(NOW, 1, view('/'), revenue(19.9, 'EUR'), revenue(5, 'USD'));
  const dashboard = await agent.dashboard(HOSTILE);
  const stats = (title: string, metric: string, groupBy?: string[], chart?: string) =>
    agent.widget(dashboard, title, { type: 'stats', metrics: [metric], groupBy, chart });
  await stats('Pie', 'events', ['event'], 'pie');
  await stats('Line', 'revenue', ['day']);
  await stats('Total', 'revenue');
  await stats('Table', 'events', ['event']);
  await agent.widget(dashboard, HOSTILE, { type: 'journeys' });
  await agent.widget(dashboard, 'Problems', { type: 'clickProblems' });

  const viewer = await addPerson(server, { role: 'viewer', projects: [project] });
  let recover;
  const page = await open(dashboardAt(project, dashboard), {
    as: viewer.api,
    expectedErrors: /status of 502/,
    prepare: async (tab) => (recover = await outage(tab, /\/api\/.*\/data/)),
  });
  await page.getByText('This could not be loaded').waitFor();
  await recover();
  await button(page, 'Try again').click();

  await region(page, 'Total').getByText('€19.90 + $5.00').waitFor();
  await region(page, 'Table').getByRole('rowheader', { name: HOSTILE }).waitFor();
  await region(page, HOSTILE).getByRole('list', { name: 'Journeys' }).getByText(HOSTILE).first().waitFor();
  await region(page, 'Problems').getByText('No click problems').waitFor();
  await region(page, 'Pie')
    .getByRole('img', { name: `Events: ${HOSTILE} 2` })
    .waitFor();
  await button(region(page, 'Line'), 'Revenue (USD)').click();
  await region(page, 'Line').getByRole('application').focus();
  expect(await region(page, 'Line').getByRole('tooltip').textContent()).toContain('$5.00');
  expect(await page.locator('main img').count()).toBe(0);

  expect(await button(page, /Add widget|Move or resize/).count()).toBe(0);
  await checkLooks(page, 'dashboard-viewer');
  await button(page, 'Actions for Table').click();
  await page.getByRole('menu').waitFor();
  expect(await page.getByRole('menuitem').allTextContents()).toEqual(['History']);
});
