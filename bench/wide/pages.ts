// Loads every page that the web app's route files name, in Chromium with a warm cache.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { ok } from '../../test/support/api.js';
import { launchChromium, LIGHT } from '../../test/support/browser.js';
import { OAuthClient } from '../../test/support/oauth.js';
import type { TestServer } from '../../test/support/server.js';
import { startOf } from '../traffic/day.js';
import { type Fixture, TODAY } from './fixture.js';
import { tokenIn } from './route-calls.js';

const SOURCE = 'web/app/src';
const QUIET_MS = 150;
const FAILED = /This could not be loaded|There is no such/;

function routePaths() {
  const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith('routes.tsx'));
  const source = files.map((name) => readFileSync(`${SOURCE}/${name}`, 'utf8')).join('');
  return [...source.matchAll(/\bpath: '(\/.*?)'/g)].map(([, path]) => path);
}

/** For the pages that take more than ids. */
async function specialAddresses(server: TestServer, { projectId }: Fixture) {
  const { invitation } = await ok(server.admin.post('/api/people', { email: 'invited@example.com' }));
  const share = await ok(server.admin.in({ id: projectId }).post('/share-links', { name: 'Wiki' }));
  return {
    ...Object.fromEntries(
      ['/welcome', '/invitation', '/reset'].map((path) => [path, `${path}#${tokenIn(invitation)}`]),
    ),
    '/share': share.url,
    '/consent/$uid': (await OAuthClient.register(server)).authorizePath(),
  };
}

/** Until the last request has ended and the page has had time to draw its answer. */
async function timeLoad(page: Page, address: string) {
  await page.goto('about:blank');
  let [underWay, lastActivity] = [0, 0];
  const count = (change: number) => () => ([underWay, lastActivity] = [underWay + change, performance.now()]);
  page.on('request', count(1)).on('requestfinished', count(-1)).on('requestfailed', count(-1));

  const started = performance.now();
  await page.goto(address);
  let drawn = 0;
  do {
    if (drawn < lastActivity) {
      await page.evaluate('new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))');
      drawn = performance.now();
    }
    if (performance.now() - started > 60_000) throw new Error(`${address} never came to rest`);
    await setTimeout(10);
  } while (underWay > 0 || drawn < lastActivity || performance.now() < drawn + QUIET_MS);
  page.removeAllListeners();

  const text = await page.locator('body').innerText();
  if (!text || FAILED.test(text)) throw new Error(`${address} shows: ${text}`);
  return drawn - started;
}

export async function timePages(server: TestServer, fixture: Fixture): Promise<Map<string, number>> {
  const special = await specialAddresses(server, fixture);
  const browser = await launchChromium([], LIGHT);
  try {
    const context = await browser.newContext({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
    const [name, value] = server.admin.headers.Cookie.split('=');
    await context.addCookies([{ name, value, url: server.url }]);
    await context.clock.setSystemTime(startOf(TODAY + 1) - 600_000);
    const page = await context.newPage();
    await timeLoad(page, `/projects/${fixture.projectId}`);

    const times = new Map();
    for (const path of routePaths()) {
      const address = special[path] ?? path.replace(/\$(\w+)/g, (_, id) => fixture[id]);
      if (path === '/sign-in') await context.clearCookies({ name });
      times.set(path.replace('/projects/$projectId', '~'), await timeLoad(page, address));
      if (path === '/sign-in') await context.addCookies([{ name, value, url: server.url }]);
    }
    return times;
  } finally {
    await browser.close();
  }
}
