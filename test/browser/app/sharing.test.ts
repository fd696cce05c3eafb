import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { Page } from 'playwright-core';
import { readCsv } from '../../csv/read-csv.js';
import { openShop } from '../../sharing/shop.js';
import { ok } from '../../support/api.js';
import { useBrowser } from '../../support/browser.js';
import { addPerson } from '../../support/people.js';
import { useServer } from '../../support/server.js';
import { checkLooks, useWebApp } from '../../support/web-app.js';

const PASSWORD = 'open sesame';
const NOW = '2027-03-10T12:00:00Z';
const server = useServer({ now: NOW });
const open = useWebApp(server, { now: NOW });

let shop, home;
beforeAll(async () => {
  shop = await openShop(server, new Date(NOW));
  home = `/projects/${shop.project.id}`;
});

const button = (page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const panel = (page, name: string) => page.getByRole('region', { name, exact: true });
const visitors = (page, count: number) => button(page, new RegExp(`^Visitors ${count}\\b`)).waitFor();

test('an editor shares the overview, a stranger filters it, and revoking shuts the open page', async () => {
  await ok(shop.traffic.api.post('/annotations', { day: NOW.slice(0, 10), text: 'Layoffs' }));
  const page = await open(home);
  await button(page, 'Share').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Investors');
  await button(page, 'Create link').click();
  await button(page, 'Copy link').click();
  const url = await page.evaluate(() => navigator.clipboard.readText());
  await page.getByText(`<iframe src="${url}"`).waitFor();
  await checkLooks(page, 'share-created');

  const requests = [];
  const reader = await open(url, {
    as: server.anonymous,
    // The link is revoked while this page is open.
    expectedErrors: /status of 404/,
    prepare: async (fresh) => fresh.on('request', (request) => requests.push(request)),
  });
  await visitors(reader, 3);
  await panel(reader, 'Revenue').waitFor();
  await checkLooks(reader, 'shared-overview');
  expect(await reader.locator('a[href]').count()).toBe(0);
  expect(await reader.getByRole('button', { name: /Annotat|Share|CSV/ }).count()).toBe(0);

  // The link's allowance has to keep up with the page: a refused view would fail the test as a console error.
  for (const view of await reader.locator('[role=group][aria-label$=" by"] button').all()) await view.click();
  await reader.getByLabel('Events by').selectOption('prop:plan');
  await panel(reader, 'Events').getByText('pro', { exact: true }).waitFor();
  await reader.getByLabel('Date range').selectOption('7d');
  await panel(reader, 'Devices').getByRole('button', { name: 'Browser' }).click();
  await panel(reader, 'Devices')
    .getByRole('button', { name: /Chrome/ })
    .click();
  await reader.reload();
  await visitors(reader, 2);
  const token = new URL(url).hash.slice(1);
  const calls = requests.map((request) => new URL(request.url()).pathname).filter((path) => path.startsWith('/api/'));
  expect(calls.filter((path) => !path.startsWith('/api/share'))).toEqual([]);
  expect(requests.filter((request) => request.headers().referer?.includes(token))).toEqual([]);

  await button(page, 'Done').click();
  await button(page, 'Revoke: Investors').click();
  await checkLooks(page, 'share-dialog');
  await button(page, 'Revoke for good: Investors').click();
  await page.getByText('Revoked “Investors”').waitFor();
  await reader.clock.setFixedTime('2027-03-10T12:01:00Z');
  await reader.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
  await reader.getByRole('heading', { name: 'This link does not work' }).waitFor();
  await checkLooks(reader, 'shared-revoked');
});

test('a shared overview names the feature that it is filtered by', async () => {
  const { token } = await shop.share();
  const reader = await open(`/share?rule=${shop.rule.id}#${token}`, {
    as: server.anonymous,
  });
  await button(reader, 'Remove filter: Feature is Bought').waitFor();
  await visitors(reader, 1);
});

test("a dashboard's link asks for its password once, and shows the widgets without their controls", async () => {
  const page = await open(`${home}/dashboards/${shop.dashboard.id}`);
  await button(page, 'Share').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Agency');
  await page.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);
  await button(page, 'Create link').click();
  const url = await page.getByRole('dialog').locator('code').first().innerText();

  const reader = await open(url, { as: server.anonymous, expectedErrors: /status of 401.*unlock$/ });
  const password = reader.getByRole('textbox', { name: 'Password' });
  await password.fill('a guess');
  await button(reader, 'Open').click();
  await reader.getByText('The password is wrong.').waitFor();
  await checkLooks(reader, 'shared-password');
  await password.fill(PASSWORD);
  await button(reader, 'Open').click();
  await panel(reader, 'Top pages').getByText('/größe').waitFor();
  await reader.reload();
  await panel(reader, 'Broken').getByText('Apply coupon').waitFor();
  await checkLooks(reader, 'shared-dashboard');
  expect(await reader.locator('button, a[href]').count()).toBe(0);
});

describe('inside another site', () => {
  const browser = useBrowser(['--test-third-party-cookie-phaseout']);

  test('a link with a password works without cookies or storage, and the app itself is not framed', async () => {
    const { url } = await shop.share({ password: PASSWORD });
    const html = `<iframe id="shared" src="${url}" width="1200" height="900"></iframe><iframe src="${server.url}/sign-in">`;
    const site = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(html));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    try {
      const page = await browser().newPage();
      await page.clock.setFixedTime(NOW);
      // As in a browser that is set to block all third-party site data.
      await page.addInitScript(() => {
        for (const storage of ['localStorage', 'sessionStorage']) {
          Object.defineProperty(window, storage, {
            get() {
              throw new DOMException('Access is denied for this document.', 'SecurityError');
            },
          });
        }
      });
      const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-ancestors'));
      await page.goto(`http://localhost:${site.address().port}`);
      await refusal;

      const frame = page.frameLocator('#shared');
      await frame.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);
      await button(frame, 'Open').click();
      await visitors(frame, 3);
      await frame.getByLabel('Date range').selectOption('yesterday');
      await visitors(frame, 0);
      expect(await page.context().cookies()).toEqual([]);
    } finally {
      site.close().closeAllConnections();
    }
  });
});

async function download(page: Page, title: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, `Download ${title} as CSV`).click()]);
  return { name: file.suggestedFilename(), rows: readCsv(await readFile(await file.path(), 'utf8')) };
}

test('a viewer downloads each report for the range and filters on screen, and cannot share', async () => {
  const viewer = await addPerson(server, { role: 'viewer', projects: [shop.project] });
  const page = await open(`${home}?period=7d&browser=Chrome`, { as: viewer.api });
  const pages = await download(page, 'Pages');
  expect(pages.rows).toEqual([{ path: '/', visitors: '2', pageviews: '2' }]);
  expect(pages.name).toMatch(/^Shop_Pages_[\d-]{10}_[\d-]{10}\.csv$/);
  expect((await download(page, 'Campaigns')).rows).toMatchObject([{ utmCampaign: "'=1+1" }]);
  expect((await download(page, 'Visitors')).rows.filter(({ period }) => period === 'current')).toHaveLength(7);
  expect(await button(page, 'Share').count()).toBe(0);
  await checkLooks(page, 'overview-csv');
  await button(page, /live visitors/).click();
  expect((await download(page, 'Live visitors')).rows[0]).toMatchObject({ section: 'totals', visitors: '3' });

  const reports = [
    ['/features', 'Named features', { ruleName: 'Bought', clicks: '1' }],
    [`/funnels/${shop.funnel.id}`, 'To purchase', { step: '1', visitors: '3' }],
    ['/journeys', 'Journeys', { step1: '/' }],
    ['/click-problems', 'Click problems', { text: 'Apply coupon' }],
    [`/dashboards/${shop.dashboard.id}`, 'Checkout', { widget: 'Top pages', path: '/' }],
  ] as const;
  for (const [path, title, firstRow] of reports) {
    await page.goto(home + path);
    expect((await download(page, title)).rows[0]).toMatchObject(firstRow);
  }
  await page.goto(`${home}/features`);
  expect((await download(page, 'Clicked elements')).rows).toEqual([]);
  await button(page, 'All').click();
  expect((await download(page, 'Clicked elements')).rows).toMatchObject([{ text: 'Buy' }]);
});
