import type { Locator, Page } from 'playwright-core';
import { ok } from '../../support/api.js';
import type { TestServer } from '../../support/server.js';
import { textIs } from '../../support/setup.js';
import { click, custom, Traffic, view } from '../../support/traffic.js';

export const START = '2027-03-01T09:00:00Z';
export const NOW = '2027-03-10T12:30:00Z';
export const HOSTILE = '<img src=x onerror=alert(1)>';

export const atNow = (page: Page) => page.clock.setFixedTime(NOW);

const purchase = (plan: string, amount: number, currency: string) =>
  custom('/pricing', 'purchase', { props: { plan }, revenue: { amount, currency } });

/** Four visitors in the last 7 days, one of them live, and two in the 7 days before. "Buying" exists from March 9. */
export async function stockShop(server: TestServer) {
  const shop = await Traffic.start(server);
  await shop.send(START, 1, view('/'));
  await shop.send(START, 2, view('/'));

  const monday = '2027-03-08T10:00:00Z';
  const campaign = view('/?utm_source=news&utm_campaign=spring');
  await shop.send(monday, 1, campaign, view('/pricing'), click('/pricing', 'Buy'), purchase('pro', 19.9, 'EUR'));
  await shop.send(monday, 2, view('/', { referrer: 'https://duckduckgo.com/' }));
  await shop.send(monday, 3, view(`/${HOSTILE}?utm_campaign=${HOSTILE}`), view('/pricing'), click('/pricing', HOSTILE));
  await shop.closeDays('2027-03-09T10:00:00Z');
  const rule = await ok(shop.api.post('/rules', { name: 'Buying', conditions: textIs('Buy') }));

  await shop.send('2027-03-10T12:20:00Z', 4, view('/pricing'), click('/pricing', 'Buy'), purchase(HOSTILE, 5, 'USD'));
  await shop.closeDays(NOW);
  return Object.assign(shop, { rule });
}

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** Waits until the elements read like this, and otherwise shows how they differ. */
export async function expectTexts(elements: Locator, expected: unknown[]) {
  const deadline = Date.now() + 20_000;
  for (;;) {
    const texts = (await elements.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
    try {
      return expect(texts).toEqual(expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** The bodies of the page's PATCH requests from now on. */
export function recordPatches(page: Page) {
  const bodies: unknown[] = [];
  page.on('request', (request) => request.method() === 'PATCH' && bodies.push(request.postDataJSON()));
  return bodies;
}

/** Holds matching requests back until `fail` refuses them. After `recover` they get through. */
export async function holdRequests(page: Page, url: string) {
  let release!: () => void;
  let isOver = false;
  const released = new Promise<void>((resolve) => (release = resolve));
  const json = { status: 500, code: 'internal', detail: 'The disk is full.' };
  await page.route(url, (route) =>
    isOver ? route.continue() : released.then(() => route.fulfill({ status: 500, json })),
  );
  return { fail: release, recover: () => void (isOver = true) };
}
