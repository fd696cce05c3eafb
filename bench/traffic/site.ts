// The pages of the site that is measured, and what can be done on them.
import { articleRanked, CATEGORIES, productRanked } from '../../src/demo/traffic/catalogue.js';
import type { Random } from '../../src/demo/traffic/random.js';
import type { SentElement, SentEvent } from '../../src/ingest/wire/sent-event.js';

export const HOST = 'shop.example';
export const FUNNEL = ['/', '/cart', '/checkout'];

const FIXED_PAGES = new Map([
  [0, '/'],
  [4, '/cart'],
  [15, '/checkout'],
]);
const EVENTS = ['play', 'search', 'share', 'signup', 'download', 'review', 'wishlist', 'purchase'];
const BUTTONS = ['Add to cart', 'Menu', 'Filter', 'Sort', 'Zoom', 'Size guide', 'Reviews', 'Compare', 'Help', 'Close'];

export interface Page {
  path: string;
  url: string;
  title: string;
  /** The link that leads here. */
  link: SentElement;
}

function pageRanked(rank: number): Page {
  const path = FIXED_PAGES.get(rank) ?? (rank % 5 === 2 ? articleRanked(rank) : productRanked(rank).path);
  const title = path.split('/').at(-1)!.replaceAll('-', ' ') || 'home';
  const area = FIXED_PAGES.has(rank) ? 'header' : 'main';
  return { path, url: `https://${HOST}${path}`, title, link: { tag: 'a', text: title, href: path, area } };
}

export class Site {
  readonly pages: Page[];

  constructor(pageCount: number) {
    this.pages = Array.from({ length: pageCount }, (_, rank) => pageRanked(rank));
  }

  /** By Zipf's law, apart from those who go on to buy. */
  nextPage(random: Random, from?: Page): Page {
    if (from?.path === '/cart' && random.chance(0.3)) return this.pages[15];
    if (from?.path.startsWith('/products/') && random.chance(0.05)) return this.pages[4];
    return this.pages[random.zipf(this.pages.length)];
  }
}

export function anyButton(random: Random): SentElement {
  const text = BUTTONS[random.zipf(BUTTONS.length)];
  return { tag: 'button', text, elementId: text.toLowerCase().replaceAll(' ', '-'), area: 'main' };
}

export function anyCustomEvent(random: Random, currency: string): SentEvent {
  const name = EVENTS[random.zipf(EVENTS.length)];
  const revenue = name === 'purchase' && { revenue: { amount: 20 + random.below(200), currency } };
  return { type: 'custom', name, props: { category: CATEGORIES[random.zipf(CATEGORIES.length)] }, ...revenue };
}
