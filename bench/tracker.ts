// What the tracker costs a page of 10,000 elements, in real Chromium with real mouse clicks.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { LOOPBACK_ONLY, Site } from '../test/browser/tracker/site.js';
import { launchChromium } from '../test/support/browser.js';
import { ms, type Row } from './support/rows.js';

const CLICKS = 200;
const DEPTH = 20;

const product = '<li><a href="/products/blue-shoe">Blue shoe</a> <span>$19.90</span> <button>Add</button></li>';
const PAGE = `<main>${'<div>'.repeat(DEPTH)}
  <button id="button">Add to <b>cart</b></button>
  <a id="link" href="http://partner.example/users/48213?q=shoes&token=abc" onclick="return false">Partner</a>
  <div style="cursor: pointer"><h2 id="card">All products</h2><ul>${product.repeat(2500)}</ul></div>`;

/** Listeners on the window run in the order of their registration, so these two enclose the tracker's. */
const STOPWATCH = `
  <script>addEventListener('click', () => (start = performance.now()), true)</script>
  SNIPPET
  <script defer src="data:text/javascript,addEventListener('click', () => spent.push(performance.now() - start), true)"></script>`;

/** The mean of the middle half: the browser's timer is coarse, and other processes interrupt some clicks. */
async function msPerClick(page: Page, selector: string): Promise<number> {
  const { x, y } = (await page.locator(selector).boundingBox())!;
  await page.evaluate('spent = []');
  for (let click = 0; click < CLICKS; click++) await page.mouse.click(x + 5, y + 5);
  const times = await page.evaluate<number[]>('spent');
  const middle = times.sort((a, b) => a - b).slice(CLICKS / 4, -CLICKS / 4);
  return middle.reduce((sum, time) => sum + time) / middle.length;
}

/** The median time to change 2,500 elements, until every observer has been told. */
function msPerUpdate(page: Page): Promise<number> {
  return page.evaluate(`(async () => {
    const times = [];
    for (let round = 0; round < 21; round++) {
      const start = performance.now();
      for (const price of document.querySelectorAll('span')) price.textContent = round;
      await null;
      times.push(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve));
    }
    return times.sort((a, b) => a - b)[10];
  })()`);
}

export default async function measureTracker(): Promise<Row[]> {
  const site = await new Site().start();
  const browser = await launchChromium([LOOPBACK_ONLY]);
  try {
    const snippet = site.snippet();
    const page = await browser.newPage();
    site.page = () => PAGE;

    site.snippet = () => '';
    await page.goto(site.url('/'));
    const updateAlone = await msPerUpdate(page);

    site.snippet = () => STOPWATCH.replace('SNIPPET', snippet);
    await page.goto(site.url('/'));
    const size = gzipSync(readFileSync('dist/public/script.js')).length;
    const rows = [
      { measure: 'Tracker, gzipped', figure: `${size} bytes`, target: 'at most 4,096 bytes', met: size <= 4096 },
    ];
    for (const name of ['button', 'link', 'card']) {
      const time = await msPerClick(page, `#${name}`);
      rows.push({
        measure: `Tracker, a click on a ${name} among 10,000 elements`,
        figure: ms(time),
        target: 'under 1 ms',
        met: time < 1,
      });
    }
    if (site.clicks.length < 2 * CLICKS) throw new Error('The tracker did not see the clicks that were timed.');

    const update = await msPerUpdate(page);
    const figure = `${update.toFixed(1)} ms, against ${updateAlone.toFixed(1)} ms without`;
    return [...rows, { measure: 'Tracker, a page that changes 2,500 elements at once', figure }];
  } finally {
    await browser.close();
    site.stop();
  }
}
