import type { Page } from 'playwright-core';
import { addPerson } from '../../support/people.js';
import { newScene, showing } from '../../support/setup.js';
import { click, Traffic, view } from '../../support/traffic.js';
import { checkLooks, expectAccessible } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from '../app/changes-screen.js';
import { chooseAction, HOSTILE, region, sentBy, submit } from './dashboards-screen.js';

const NOW = '2027-03-10T12:00:00Z';
beforeAll(() => server.setTime(NOW));

const field = (page: Page, name: string) => page.getByRole('combobox', { name });

/** Four visitors come, two of them buy, and one of those gets to the end. */
async function newShop() {
  const scene = await newScene(server);
  const traffic = new Traffic(server, scene.project);
  const trail = [view('/'), click('/', 'Buy'), view('/thanks')];
  for (const [visitor, length] of [3, 1, 2, 1].entries()) await traffic.send(NOW, visitor, ...trail.slice(0, length));
  return { ...scene, rule: await scene.agent.rule(HOSTILE, 'Buy') };
}

test('a funnel is built with a live preview, and shows its drop-off, splits and missing days', async () => {
  const { project, person, rule } = await newShop();
  const page = await open(`/projects/${project.id}/funnels`);
  await page.getByText('No funnels yet').waitFor();
  await button(page, 'New funnel').click();
  await page.getByLabel('Name').fill('Checkout');
  await field(page, 'Page of step 1').fill('/');
  await field(page, 'Page of step 2').fill('/tha');
  await page.getByRole('option', { name: '/thanks' }).click();
  await region(page, 'Preview').getByText('3 dropped off (75%)').waitFor();

  await button(page, 'Add step').click();
  await field(page, 'Kind of step 3').selectOption('rule');
  await field(page, 'Click of step 3').click();
  await page.getByRole('option', { name: HOSTILE }).click();
  await button(page, 'Move step 3 up').press('Enter');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Move step 2 up');
  await region(page, 'Preview').getByText('2 dropped off (50%)').waitFor();
  await expectAccessible(page);
  expect((await person.lists()).funnels).toEqual([]);
  await submit(page, 'Create funnel');

  await page.getByText('Counted on 1 of 30 days. Unknown, not zero: Feb 9').waitFor();
  expect(await region(page, 'Drop-off').locator('bdi').allTextContents()).toEqual(['/', HOSTILE, '/thanks']);
  expect((await person.lists()).funnels[0].steps[1]).toEqual({ type: 'rule', ruleId: rule.id });
  await page.getByLabel('Split by').selectOption('browser');
  await page.getByRole('row', { name: 'Chrome 50% 2 2 1' }).waitFor();
  await page.getByRole('row', { name: 'Firefox 0% 2 0 0' }).waitFor();
  await checkLooks(page, 'funnel');

  await page.getByLabel('Date range').selectOption('yesterday');
  await page.getByText('Not counted on these days').waitFor();
  await page.getByRole('link', { name: 'All funnels' }).click();
  await page.getByRole('list', { name: 'Funnels' }).getByText('Counted on 0 of 1 day').waitFor();
});

test('an edit sends only what changed and keeps the earlier definition; a funnel in use is not deleted', async () => {
  const { project, agent, person, rule } = await newShop();
  const funnel = await agent.funnel(rule, 'Buying');
  const widget = await agent.widget(await agent.dashboard(), 'Its widget', showing(funnel));
  const page = await open(`/projects/${project.id}/funnels/${funnel.id}`, { expectedErrors: /status of 40[09]/ });

  await button(page, 'Edit').click();
  await button(page, 'Limit step 1 to one host').click();
  await page.getByLabel('Host of step 1').fill('x'.repeat(300));
  await button(page, 'Save').click();
  await page
    .getByRole('list', { name: 'Steps', exact: true })
    .getByText(/^The host must/)
    .waitFor();
  await page.getByLabel('Host of step 1').clear();
  await button(page, 'Move step 1 down').click();
  await page.getByText('New steps start a new history').waitFor();
  await agent.edit('funnels', funnel, { name: 'Buyers' });
  expect(await sentBy(page, 'PATCH', () => submit(page, 'Save'))).toEqual({ steps: funnel.steps.toReversed() });
  await region(page, 'Drop-off').getByText('2 dropped off (100%)').waitFor();
  await button(region(page, 'Earlier definitions'), 'Show').click();
  await region(page, 'Drop-off').getByText('2 dropped off (50%)').waitFor();

  await chooseAction(page, 'Buyers', 'History');
  await page.getByRole('list', { name: 'Changes' }).getByText('Buying').first().waitFor();
  await page.keyboard.press('Escape');

  await chooseAction(page, 'Buyers', 'Delete');
  await button(page, 'Delete funnel').click();
  await page.getByRole('alert').getByText('Its widget').waitFor();
  await person.remove('widgets', widget);
  await submit(page, 'Delete funnel');
  await page.getByText('No funnels yet').waitFor();
});

test('a viewer waits for the figures, and gets no way to edit', async () => {
  const { project, agent, rule } = await newShop();
  await agent.funnel(rule, 'Buying');
  const viewer = await addPerson(server, { role: 'viewer', projects: [project] });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const page = await open(`/projects/${project.id}/funnels`, {
    as: viewer.api,
    prepare: (tab) => tab.route('**/api/**/report*', (route) => held.then(() => route.continue())),
  });
  await page.getByRole('list', { name: 'Funnels' }).getByRole('status').waitFor();
  release();
  await page.getByText('2 of 4 visitors').waitFor();
  expect(await button(page, 'New funnel').count()).toBe(0);
  await page.getByRole('link', { name: 'Buying' }).click();
  await region(page, 'Drop-off').waitFor();
  expect(await button(page, 'Edit').count()).toBe(0);
});
