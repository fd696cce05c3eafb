import { gzipSync } from 'node:zlib';
import type { Page, Response } from 'playwright-core';
import { ok } from '../../support/api.js';
import { addPerson } from '../../support/people.js';
import { Traffic, view } from '../../support/traffic.js';
import { checkLooks, type PageOptions } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from '../app/changes-screen.js';
import {
  atNow,
  expectTexts,
  holdRequests,
  HOSTILE,
  NOW,
  recordPatches,
  region,
  START,
  stockShop,
} from './overview-shop.js';

beforeAll(() => server.setTime(START));
let shop: Awaited<ReturnType<typeof stockShop>>;
beforeAll(async () => void (shop = await stockShop(server)));

const overview = (search: string, options: PageOptions = {}) =>
  open(`/projects/${shop.project.id}${search}`, { prepare: atNow, ...options });
const rowsOf = (page: Page, panel: string) => region(page, panel).locator('tbody tr');
const tile = (page: Page, name: string) => button(page.getByRole('group', { name: 'Totals' }), new RegExp(`^${name} `));
const searchOf = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);

test('shows totals against the period before and every panel, within 250 KB of gzipped script', async () => {
  const scripts: Response[] = [];
  const page = await overview('?period=7d', {
    prepare(page) {
      page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));
      return atNow(page);
    },
  });
  await expectTexts(page.getByRole('group', { name: 'Totals' }).getByRole('button'), [
    'Visitors 4 up 100% from 2',
    'Visits 4 up 100% from 2',
    'Page views 6 up 200% from 2',
    'Bounce rate 25% down 75% from 100%',
    'Visit duration 0s from 0s',
    'Revenue €19.90 from €0.00 and $5',
  ]);
  await expectTexts(rowsOf(page, 'Sources'), ['Direct / none 2 0%', 'DuckDuckGo 1 100%', 'news 1 0%']);
  await expectTexts(rowsOf(page, 'Pages'), ['/pricing 3 3', '/ 2 2', expect.stringMatching(/img.*alert\(1\).* 1 1$/)]);
  await expectTexts(rowsOf(page, 'Campaigns'), [`${HOSTILE} 1 0%`, 'spring 1 0%']);
  await expectTexts(rowsOf(page, 'Countries'), [expect.stringMatching(/ 4 25%$/)]);
  await expectTexts(rowsOf(page, 'Devices'), ['Desktop 4 25%']);
  await expectTexts(rowsOf(page, 'Features'), ['Buying 2 2 50%']);
  await expectTexts(rowsOf(page, 'Events'), ['purchase 2 2 50%']);
  await expectTexts(rowsOf(page, 'Revenue'), ['news €19.90 –', 'Direct / none €0.00 $5']);
  await page.getByRole('application').waitFor();

  const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body()).length));
  expect(sizes.length).toBeGreaterThan(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(250_000);
  await checkLooks(page, 'overview');

  await button(page, '1 live visitor').click();
  await expectTexts(page.getByRole('dialog').getByRole('table', { name: 'Page' }).locator('tbody tr'), ['/pricing 1']);
});

test('a row filters, and range and filters live in the URL', async () => {
  const page = await overview('');
  await button(region(page, 'Sources'), 'Filter by Direct / none').press('Enter');
  await page.getByLabel('Date range').selectOption('Last 7 days');
  await expectTexts(tile(page, 'Visitors'), ['Visitors 2 changed by 0% from 2']);
  expect(searchOf(page)).toEqual({ period: '7d', source: 'null' });

  await page.reload();
  await button(page, 'Remove filter: Source is Direct / none').click();
  await button(region(page, 'Events'), 'Filter by purchase').click();
  await expectTexts(rowsOf(page, 'Events'), [`${HOSTILE} 1 1`, 'pro 1 1']);
  await expectTexts(tile(page, 'Conversion'), ['Conversion 50% from 0%']);
  await expectTexts(rowsOf(page, 'Sources'), ['news 1 100%', 'Direct / none 1 50%']);
  await page.goBack();
  await expectTexts(rowsOf(page, 'Events'), ['purchase 2 2 50%']);

  await page.getByLabel('Date range').selectOption('Custom range');
  await page.getByLabel('Last day').fill('2027-03-01');
  await page.getByRole('alert').getByText('The last day is before the first.').waitFor();
  await page.getByLabel('First day').fill('2027-02-28');
  await expectTexts(rowsOf(page, 'Pages'), ['/ 2 2']);
  await page.getByRole('link', { name: 'Features' }).click();
  await page.getByRole('heading', { name: 'Clicked elements' }).waitFor();
  expect(searchOf(page)).toEqual({ from: '2027-02-28', to: '2027-03-01' });
});

test('the chart is read with the keyboard, and opens a day', async () => {
  const page = await overview('?period=7d');
  await tile(page, 'Page views').click();
  const chart = page.getByRole('application', { name: 'Page views by day' });
  await chart.focus();
  await expectTexts(page.getByRole('tooltip'), ['Wed, Mar 10, 2027, so far Page views 1 Wed, Mar 3, 2027 0']);
  for (const key of ['ArrowLeft', 'ArrowLeft']) await chart.press(key);
  await expectTexts(page.getByRole('tooltip'), ['Mon, Mar 8, 2027 Page views 5 Mon, Mar 1, 2027 2']);
  await chart.press('Enter');
  await page.getByRole('application', { name: 'Page views by hour' }).waitFor();
  expect(searchOf(page)).toEqual({ from: '2027-03-08', to: '2027-03-08' });
});

test('days before the first event are no zeros on the chart', async () => {
  const page = await overview('?from=2027-02-28&to=2027-03-02');
  const chart = page.getByRole('application');
  await chart.focus();
  await expectTexts(page.getByRole('tooltip'), ['Tue, Mar 2, 2027 Visitors 0']);
  await chart.press('Home');
  await expectTexts(page.getByRole('tooltip'), ['Sun, Feb 28, 2027 Visitors No data']);
  await expectTexts(tile(page, 'Visitors'), ['Visitors 2']);
});

test('annotations are added, edited and removed on the chart', async () => {
  const page = await overview('?period=7d');
  const patches = recordPatches(page);
  await button(page, 'Annotate').click();
  await page.getByLabel('What happened').fill(HOSTILE);
  await page.getByRole('dialog').getByLabel('Day').fill('2027-03-08');
  await button(page, 'Add annotation').click();

  await button(page, `Annotation of Mar 8, 2027: ${HOSTILE}`).click();
  await button(page, 'Edit').click();
  await page.getByLabel('What happened').fill('Spring sale');
  await button(page, 'Save').click();
  await button(page, 'Annotation of Mar 8, 2027: Spring sale').click();
  expect(patches).toEqual([{ text: 'Spring sale' }]);

  await button(page, 'Remove').click();
  await button(page, /^Annotation of/).waitFor({ state: 'detached' });
  expect((await ok(shop.api.get('/annotations'))).items).toEqual([]);
});

test('a viewer reads annotations and cannot write them', async () => {
  const { id } = await ok(shop.api.post('/annotations', { day: '2027-02-20', text: 'Launch' }));
  const page = await overview('', { as: (await addPerson(server, { role: 'viewer', projects: [shop.project] })).api });
  await button(page, /^Annotation of/).click();
  await page.getByRole('dialog').getByText('Launch').waitFor();
  expect(await button(page, /^(Annotate|Edit|Remove)$/).count()).toBe(0);
  await ok(shop.api.delete(`/annotations/${id}`));
});

test('a typed filter over many pages marks its figures as upper bounds', async () => {
  const page = await overview('?period=7d');
  await button(page, 'Filter').click();
  await page.getByLabel('Comparison').selectOption('starts with');
  await page.getByLabel('Value').fill('/');
  await page.keyboard.press('Enter');
  await expectTexts(tile(page, 'Visitors'), [expect.stringMatching(/^Visitors ≤ ?at most \d/)]);
  await expectTexts(tile(page, 'Page views'), ['Page views 6 up 200% from 2']);
  await region(page, 'Traffic').getByText('are upper bounds').waitFor();
  expect(searchOf(page)).toEqual({ period: '7d', 'startsWith.path': '/' });
});

test('a panel that cannot combine with the filters says why, and offers what to keep', async () => {
  const page = await overview('?period=7d&path=/pricing&browser=Firefox');
  const sources = region(page, 'Sources');
  await sources.getByText('is kept with only one other dimension').waitFor();
  await expectTexts(sources.getByRole('button', { name: 'Keep only' }), [
    'Keep only “Page is /pricing”',
    'Keep only “Browser is Firefox”',
  ]);
  await checkLooks(page, 'overview-not-kept');
  await button(sources, 'Keep only “Browser is Firefox”').click();
  await expectTexts(rowsOf(page, 'Sources'), ['news 1 0%', 'Direct / none 1 0%']);
  expect(searchOf(page)).toEqual({ period: '7d', browser: 'Firefox' });

  await button(region(page, 'Features'), 'Show from Mar 9, 2027').click();
  await region(page, 'Features').getByText('Nothing matches.').waitFor();
  expect(searchOf(page)).toEqual({ from: '2027-03-09', to: '2027-03-10', browser: 'Firefox' });
});

test('a long list is searched in full', async () => {
  const blog = await Traffic.start(server);
  await blog.send(NOW, 1, ...[...'abcdefghij'].map((name) => view(`/post-${name}`)));
  const page = await open(`/projects/${blog.project.id}`, { prepare: atNow });
  await button(page, 'Show all pages').click();
  await page.getByRole('searchbox').fill('POST-j');
  await expectTexts(page.getByRole('dialog').locator('tbody tr'), ['/post-j 1 1']);
  await button(page, 'Filter by /post-j').click();
  await expectTexts(rowsOf(page, 'Pages'), ['/post-j 1 1']);
});

test('loading, failing and empty reports say so, and a malformed range reads as the default', async () => {
  const { id } = await server.createProject();
  let queries!: Awaited<ReturnType<typeof holdRequests>>;
  const page = await open(`/projects/${id}?period=soon&from=2027-02-30&to=2027-03-01`, {
    prepare: async (page) => (queries = await holdRequests(page, '**/panel')),
    expectedErrors: /status of 500/,
  });
  const pages = region(page, 'Pages');
  await pages.getByRole('status').getByText('Loading').waitFor({ state: 'attached' });
  queries.fail();
  await pages.getByRole('alert').getByText('The disk is full.').waitFor();
  queries.recover();
  await button(pages, 'Try again').click();
  await pages.getByText('Nothing in this period.').waitFor();
  expect(await page.getByLabel('Date range').inputValue()).toBe('30d');
  await page.getByRole('link', { name: 'Install the snippet' }).click();
  await page.waitForURL('**/settings/install');
});
