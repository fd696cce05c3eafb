import type { BrowserContext, Page } from 'playwright-core';
import { LIGHT, useBrowser } from '../../support/browser.js';
import { eventually, LOOPBACK_ONLY, Site } from './site.js';

/** Headless Chromium's own name would be dropped as a bot's. */
export const FIREFOX = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0';

/** A visitor at a site, whose clock moves only when told to, so that no test depends on the machine's speed. */
export class Shop {
  site!: Site;
  context!: BrowserContext;
  page!: Page;
  pageErrors: string[] = [];

  async open(html: string, path = '/', referer?: string) {
    this.site.page = () => html;
    await this.page.goto(this.site.url(path), { referer });
    return this.page;
  }

  /** With the mouse, and without Playwright's checks, which wait for animation frames. */
  async click(selector: string, times = 1, button: 'left' | 'middle' | 'right' = 'left') {
    const { x, y, width, height } = (await this.page.locator(selector).boundingBox())!;
    await this.page.mouse.click(x + width / 2, y + height / 2, { clickCount: times, button });
  }

  wait(ms: number) {
    return this.context.clock.runFor(ms);
  }

  /** Lets every verdict fall, and returns once all that the page has recorded has arrived. */
  async finish() {
    await this.wait(7000);
    const ends = () => this.site.events.filter(({ name }) => name === 'end').length;
    const before = ends();
    await this.page.evaluate(`tallyback.track('end')`);
    await this.wait(1000);
    await eventually(() => ends() > before);
    // Batches travel on different connections, so the last to leave need not be the last to arrive.
    await eventually(async () => this.site.requests.length >= this.requestsMade);
    return this.site;
  }

  requestsMade = 0;
}

export function useShop() {
  const browser = useBrowser([LOOPBACK_ONLY], LIGHT);
  const shop = new Shop();
  beforeEach(async () => {
    Object.assign(shop, { site: await new Site().start(), pageErrors: [], requestsMade: 0 });
    shop.context = await browser().newContext({ userAgent: FIREFOX });
    await shop.context.clock.install({ time: '2026-10-01T09:00Z' });
    await shop.context.clock.pauseAt('2026-10-01T10:00Z');
    shop.page = await shop.context.newPage();
    shop.page.on('pageerror', ({ message }) => shop.pageErrors.push(message));
    shop.page.on('request', (request) => (shop.requestsMade += Number(request.url().endsWith('/api/events'))));
  });
  afterEach(async () => {
    await shop.context.close();
    shop.site.stop();
  });
  return shop;
}
