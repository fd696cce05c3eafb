import { ok } from '../../support/api.js';
import { useBrowser } from '../../support/browser.js';
import { useServer } from '../../support/server.js';
import { FIREFOX } from './shop.js';
import { eventually, LOOPBACK_ONLY, Site } from './site.js';

// The clock runs, because events are dated by their age when they were sent.
const server = useServer();
// For the whole browser: a request that outlives its page no longer has the page's emulated user agent.
const browser = useBrowser([LOOPBACK_ONLY, `--user-agent=${FIREFOX}`, '--accept-lang=de-DE']);
const site = new Site();
beforeAll(() => site.start());
afterAll(() => site.stop());

const PAGES: Record<string, string> = {
  '/': '<main><a href="/products/%E9%9E%8B/">Shoes</a></main>',
  '/products/%E9%9E%8B/': `<button onclick="
    tallyback.track('purchase', { size: 42 }, { amount: 19.9, currency: 'EUR' });
    history.pushState(null, '', '/orders/48213?email=a%40b.example')">Buy</button>`,
};

test('a visit in the browser arrives in the reports', async () => {
  const project = await server.createProject({ domains: ['shop.example'] });
  site.snippet = () => `<script defer src="${server.url}/script.js" data-project="${project.id}"></script>`;
  site.page = (path) => PAGES[path] ?? '';

  const page = await browser().newPage({ locale: 'de-DE' });
  await page.goto(site.url('/?utm_campaign=Spring'), { referer: 'http://duckduckgo.com/' });
  await page.click('a');
  await page.waitForURL('**/products/**');
  await page.click('button');

  const rows = async (metrics: string[], groupBy: string[] = []) =>
    (await ok(server.admin.in(project).post('/query', { period: '7d', metrics, groupBy }))).rows;
  await eventually(async () => (await rows(['pageviews']))[0].pageviews === 3);

  expect(await rows(['visitors', 'visits', 'clicks', 'events', 'bounceRate'])).toEqual([
    { visitors: 1, visits: 1, clicks: 2, events: 1, bounceRate: 0 },
  ]);
  expect((await rows(['pageviews'], ['path'])).map(({ path }) => path).sort()).toEqual([
    '/',
    '/orders/:id',
    '/products/鞋',
  ]);
  expect(await rows(['visits'], ['entryPath', 'source', 'utmCampaign', 'browser', 'language'])).toEqual([
    { entryPath: '/', source: 'DuckDuckGo', utmCampaign: 'spring', browser: 'Firefox', language: 'de', visits: 1 },
  ]);
  expect(await rows(['events'], ['event', 'prop:size'])).toEqual([{ event: 'purchase', 'prop:size': '42', events: 1 }]);
  expect(JSON.stringify(await rows(['revenue']))).toContain('19.9');
});
