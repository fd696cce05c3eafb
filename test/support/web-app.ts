import type { Result } from 'axe-core';
import { readFileSync } from 'node:fs';
import type { BrowserContextOptions, Page } from 'playwright-core';
import type { Api } from './api.js';
import { LIGHT, useBrowser } from './browser.js';
import type { TestServer } from './server.js';

export interface PageOptions extends BrowserContextOptions {
  /** Whose session the page has: the admin's by default, or `server.anonymous` for none. */
  as?: Api;
  /** Console errors that the test brings about, such as `/status of 409/` for a refusal. */
  expectedErrors?: RegExp;
  /** Runs before the page loads, for `page.route` and `page.clock`. */
  prepare?: (page: Page) => Promise<unknown>;
}

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
// Axe would fetch and parse every style sheet for a rule that is off.
const RUN_AXE =
  'axe.run({ resultTypes: ["violations"], preload: { assets: ["media"] } }).then(({ violations }) => violations)';
const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 375, height: 740 };

/**
 * Returns `open(path)`, which gives a signed-in page of the web app. A test fails if one of its pages logs an error,
 * throws, breaks the content security policy, opens an alert or asks another host for anything. With `now`, pages read that time.
 */
export function useWebApp(server: TestServer, { now }: { now?: string } = {}) {
  const browser = useBrowser([], LIGHT);
  let faults: string[] = [];

  afterEach(async () => {
    const seen = [...faults];
    for (const context of browser().contexts()) await context.close();
    faults = [];
    expect(seen).toEqual([]);
  });

  return async function open(
    path: string,
    { as = server.admin, expectedErrors, prepare, ...options }: PageOptions = {},
  ) {
    const context = await browser().newContext({
      baseURL: server.url,
      viewport: DESKTOP,
      locale: 'en-US',
      timezoneId: 'UTC',
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    context.setDefaultTimeout(20_000);
    const [name, value] = as?.headers.Cookie?.split('=') ?? [];
    if (name) await context.addCookies([{ name, value, url: server.url }]);

    const page = await context.newPage();
    const report = (fault: string) => void (expectedErrors?.test(fault) || faults.push(fault));
    // Chromium logs each violation of the policy as an error.
    page.on(
      'console',
      (message) => message.type() === 'error' && report(`${message.text()} ${message.location().url}`),
    );
    page.on('pageerror', (error) => report(error.stack ?? error.message));
    page.on('dialog', (dialog) => {
      report(`Opened a dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && !['127.0.0.1', 'localhost'].includes(hostname)) report(`Asked ${hostname}`);
    });
    if (now) await page.clock.setFixedTime(now);
    await prepare?.(page);
    await page.goto(path);
    return page;
  };
}

/** Waits for fonts and transitions, during which colours are not yet what a person reads. */
function settle(page: Page) {
  return page.evaluate(async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const ending = document.getAnimations().filter(({ effect }) => effect?.getTiming().iterations !== Infinity);
    await Promise.allSettled(ending.map((animation) => animation.finished));
  });
}

/** Fails on any serious or critical axe finding in the page as it is now. */
export async function expectAccessible(page: Page) {
  await settle(page);
  // Once a page, and only the violations sent back: that halves the time that axe's Playwright wrapper takes.
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE);
  const violations = await page.evaluate<Result[]>(RUN_AXE);
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect(findings).toEqual([]);
}

/**
 * Checks the page as it is now in light and dark, at 1440 and 375 px: nothing sticks out sideways, and axe passes on
 * the light desktop and the dark phone. With SCREENSHOTS=folder, it saves a picture of all four there.
 */
export async function checkLooks(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  const looks = [
    { viewport: PHONE, colorScheme: 'dark', axe: true },
    { viewport: PHONE, colorScheme: 'light', axe: false },
    { viewport: DESKTOP, colorScheme: 'dark', axe: false },
    { viewport: DESKTOP, colorScheme: 'light', axe: true },
  ] as const;
  for (const { viewport, colorScheme, axe } of looks.filter((look) => look.axe || folder)) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor({ state: 'attached' });
    await settle(page);
    if (folder) {
      const fullPage = (await page.getByRole('dialog').count()) === 0;
      await page.screenshot({ path: `${folder}/${name}-${viewport.width}-${colorScheme}.png`, fullPage });
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
    if (axe) await expectAccessible(page);
  }
}
