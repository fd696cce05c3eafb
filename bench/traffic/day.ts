// One day of seeded traffic: about 8 events a visitor, a tenth of them custom, and clicks on top.
import { type Arrival, ARRIVALS, DIRECT } from '../../src/demo/traffic/arrivals.js';
import { BY_HOUR } from '../../src/demo/traffic/generate-traffic.js';
import { Random } from '../../src/demo/traffic/random.js';
import { type Visitor, visitorNumbered } from '../../src/demo/traffic/visitors.js';
import type { SentEvent } from '../../src/ingest/wire/sent-event.js';
import { anyButton, anyCustomEvent, type Page, Site } from './site.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const FIRST_DAY = Date.parse('2026-03-01T00:00:00Z');
const HOURS = BY_HOUR.map((weight, hour) => [weight, hour] as const);

/** Days are numbered from 0, in UTC. */
export const startOf = (day: number) => FIRST_DAY + day * DAY;
export const dateOf = (day: number) => new Date(startOf(day)).toISOString().slice(0, 10);

export interface Shape {
  /** Page views and custom events, which Umami keeps too. About 0.37 clicks and click problems come on top of each. */
  eventsPerDay: number;
  pages?: number;
  seed?: number;
}

export interface Step {
  at: number;
  page: Page;
  event: SentEvent;
}

/** It starts with a page view. */
export interface Visit {
  visitor: Visitor;
  arrival: Arrival;
  steps: Step[];
}

/** Whether Umami keeps such an event too. */
export const isShared = ({ event }: Step) => event.type === 'pageview' || event.type === 'custom';

function walk(site: Site, random: Random, { visitor, arrival }: Omit<Visit, 'steps'>, at: number, length: number) {
  let page = site.nextPage(random);
  let url = page.url + (arrival.query ?? '');
  const steps: Step[] = [{ at, page, event: { type: 'pageview', url, referrer: arrival.referrer } }];
  const add = (event: SentEvent, afterMs = Math.round(1000 * 60 ** random.next())) =>
    steps.push({ at: (at += afterMs), page, event: { ...event, url } });

  for (let taken = 1; taken < length; taken++) {
    if (random.chance(0.14)) {
      const element = anyButton(random);
      add({ type: 'click', element });
      if (random.chance(0.02)) add({ type: 'problem', kind: random.pick(['dead', 'slow', 'rage']), element }, 100);
    }
    if (random.chance(0.12)) add(anyCustomEvent(random, visitor.currency));
    else {
      const [referrer, next] = [url, site.nextPage(random, page)];
      if (random.chance(0.34)) add({ type: 'click', element: next.link });
      ({ url } = page = next);
      add({ type: 'pageview', referrer });
    }
  }
  return steps;
}

const sites = new Map<number, Site>();

/** Each visitor's visits, in order. Equal arguments give equal traffic, and no two days are alike. */
export function generateDay({ eventsPerDay, pages = 500, seed = 1 }: Shape, day: number): Visit[][] {
  if (!sites.has(pages)) sites.set(pages, new Site(pages));
  const random = new Random(seed, day);
  const visitors = new Map<string, Visit[]>();

  for (let due = eventsPerDay; due > 0;) {
    const isRegular = random.chance(0.3);
    const visitor = visitorNumbered(random.below(isRegular ? eventsPerDay : 2 ** 31), seed);
    const identity = visitor.address + visitor.userAgent;
    if (visitors.has(identity)) continue;

    const visits: Visit[] = [];
    let at = startOf(day) + random.weighted(HOURS) * HOUR + random.below(HOUR);
    do {
      const arrival = visits.length > 0 && random.chance(0.4) ? DIRECT : random.weighted(ARRIVALS)(random);
      const length = random.chance(0.35) ? 1 : 2 + Math.floor(-7.6 * Math.log(1 - random.next()));
      const steps = walk(sites.get(pages)!, random, { visitor, arrival }, at, Math.min(length, due));
      if (steps.at(-1)!.at >= startOf(day + 1) - MINUTE) break;
      visits.push({ visitor, arrival, steps });
      due -= Math.min(length, due);
      at = steps.at(-1)!.at + 31 * MINUTE + random.below(3 * HOUR);
    } while (due > 0 && random.chance(0.25));
    if (visits.length > 0) visitors.set(identity, visits);
  }
  return [...visitors.values()];
}

/** Visits as they would reach a server: the visitors mixed, in order of time. */
export const inOrderOfTime = (visitors: Visit[][]) =>
  visitors.flat().sort((one, other) => one.steps[0].at - other.steps[0].at);
