import type { Page } from 'playwright-core';
import { ok } from '../../support/api.js';
import { addPerson } from '../../support/people.js';
import { textIs } from '../../support/setup.js';
import { click, Traffic } from '../../support/traffic.js';
import { checkLooks, type PageOptions } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from '../app/changes-screen.js';
import { expectTexts, holdRequests, HOSTILE, NOW, recordPatches, region } from './overview-shop.js';

beforeAll(() => server.setTime(NOW));

async function clickedShop() {
  const shop = await Traffic.start(server);
  await shop.send(NOW, 1, click('/a', 'Buy'), click('/b', 'Buy'), click('/a', HOSTILE), click('/a', HOSTILE));
  await shop.send(NOW, 2, click('/a', 'Buy'), { ...click('/a', ''), element: { tag: 'button', area: 'nav' } });
  return shop;
}

const features = ({ project }: Traffic, options?: PageOptions) => open(`/projects/${project.id}/features`, options);
const items = (page: Page, name: string) => page.getByRole('list', { name }).getByRole('listitem');
const rulesOf = async (shop: Traffic) => (await ok(shop.api.get('/rules'))).items;

async function choose(page: Page, rule: string, action: string) {
  await button(page, `Actions for ${rule}`).click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('one click names an element, and its past clicks count', async () => {
  const shop = await clickedShop();
  const page = await features(shop);
  await expectTexts(items(page, 'Clicked elements'), [
    'Buy Button · on 2 pages 3 clicks 2 visitors Name',
    `${HOSTILE} Button · on /a 2 clicks 1 visitor Name`,
    'No text Button · in nav · on /a 1 click 1 visitor Name',
  ]);
  await page.getByText('No features yet').waitFor();

  await button(page, `Name ${HOSTILE}`).press('Enter');
  await expectTexts(items(page, 'Named features'), [
    `${HOSTILE} Tag is “button” and Text is “${HOSTILE}” 2 clicks 1 visitor`,
  ]);
  await expectTexts(items(page, 'Clicked elements').locator('bdi'), ['Buy', 'No text']);
  await button(page, 'All').click();
  await items(page, 'Clicked elements').nth(2).waitFor();
  await checkLooks(page, 'features');

  // Nothing tells this one from its neighbours, so the person sees what the rule would match.
  await button(page, 'Name No text').click();
  await region(page, 'Matches').getByText('Matches 1 click by 1 visitor').waitFor();
  expect(await rulesOf(shop)).toHaveLength(1);
});

test('the editor shows what a rule matches while it is typed', async () => {
  const shop = await clickedShop();
  const page = await features(shop);
  const matches = region(page, 'Matches');
  await button(page, 'New feature').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Buying');
  await page.getByLabel('Value 1').fill('sell');
  await matches.getByText('No click matches').waitFor();
  await page.getByLabel('Value 1').fill('bu');
  await matches.getByText('Matches 3 clicks by 2 visitors').waitFor();
  await button(page, 'Add condition').click();
  await page.getByLabel('Value 2').fill('/b');
  await expectTexts(items(page, 'Matched elements'), ['Buy Button · on /b 1 click 1 visitor']);
  await checkLooks(page, 'rule-editor');

  await page.getByLabel('Value 2').press('Enter');
  await button(page, 'Actions for Buying').waitFor();
  expect((await rulesOf(shop))[0].conditions).toEqual([
    { field: 'path', op: 'startsWith', value: '/b' },
    { field: 'text', op: 'contains', value: 'bu' },
  ]);
});

test("an edit sends only what changed, so an agent's edit meanwhile stays; history and delete follow", async () => {
  const shop = await clickedShop();
  const agent = (await server.connect([shop.project])).api.in(shop.project);
  const rule = await ok(agent.post('/rules', { name: 'Buying', conditions: textIs('Order') }));
  const page = await features(shop);
  const patches = recordPatches(page);

  await choose(page, 'Buying', 'Edit');
  await page.getByRole('textbox', { name: 'Name' }).fill('Checkout');
  await ok(agent.patch(`/rules/${rule.id}`, { conditions: textIs('Buy') }));
  await button(page, 'Save').click();
  await expectTexts(items(page, 'Named features'), ['Checkout Text is “Buy” 3 clicks 2 visitors']);
  expect(patches).toEqual([{ name: 'Checkout' }]);

  await choose(page, 'Checkout', 'History');
  await page.getByRole('dialog').getByText('Order').first().waitFor();
  await button(page, 'Close').click();

  await choose(page, 'Checkout', 'Delete');
  await button(page, 'Delete feature').click();
  await page.getByText('No features yet').waitFor();
  expect(await rulesOf(shop)).toEqual([]);
});

test('of many features the most clicked show first, and the rest on request', async () => {
  const shop = await clickedShop();
  const rules = Array.from({ length: 51 }, (_, index) => ({ name: `Unused ${index}`, conditions: textIs(`${index}`) }));
  rules.push({ name: 'Buying', conditions: textIs('Buy') });
  await ok(shop.api.post('/setup/apply', { setup: { rules }, dryRun: false }));
  const page = await features(shop);
  const names = items(page, 'Named features').locator('bdi');
  const unused = rules.slice(0, 51).map(({ name }) => name);
  await expectTexts(names, ['Buying', ...unused.slice(0, 49)]);

  await button(page, 'Show more features').click();
  await expectTexts(names, ['Buying', ...unused]);
  expect(await button(page, 'Show more features').count()).toBe(0);
});

test('a viewer gets no controls that write, and follows a feature to the overview', async () => {
  const shop = await clickedShop();
  await ok(shop.api.post('/rules', { name: 'Buying', conditions: textIs('Buy') }));
  let elements!: Awaited<ReturnType<typeof holdRequests>>;
  const page = await features(shop, {
    as: (await addPerson(server, { role: 'viewer', projects: [shop.project] })).api,
    prepare: async (page) => (elements = await holdRequests(page, '**/clicked-elements?*')),
    expectedErrors: /status of 500/,
  });
  await region(page, 'Clicked elements').getByText('Loading').waitFor({ state: 'attached' });
  elements.fail();
  await page.getByText('The disk is full.').waitFor();
  elements.recover();
  await button(page, 'Try again').click();
  await items(page, 'Clicked elements').first().waitFor();
  expect(await button(page, /^(Name |New feature)/).count()).toBe(0);

  await button(page, 'Actions for Buying').click();
  await expectTexts(page.getByRole('menuitem'), ['Show in overview', 'History']);
  await page.getByRole('menuitem', { name: 'Show in overview' }).click();
  await button(page, 'Remove filter: Feature is Buying').waitFor();
  await button(page, /^Clicks 3/).waitFor();
});
