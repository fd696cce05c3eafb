import { DateTime } from 'luxon';
import type { SentEvent } from '../../ingest/wire/sent-event.js';
import { ARRIVALS, DIRECT } from './arrivals.js';
import { CATEGORIES } from './catalogue.js';
import { Random } from './random.js';
import { type Shop, ShopVisit, type TimedEvent } from './shop-visit.js';
import { type Visitor, visitorNumbered } from './visitors.js';

interface TrafficOptions {
  projectId: string;
  from: Date;
  /** Nothing is sent at or after it. */
  to: Date;
  /** On average over a week. A visit has about six. */
  eventsPerDay: number;
  seed?: number;
  /** How many pages the shop has, 500 unless given. */
  pages?: number;
  /** `shop.example` unless given. */
  host?: string;
  /** The zone whose hours and weekdays set the rhythm, UTC unless given. */
  timezone?: string;
  /** At most this many, 10 unless given. */
  eventsPerRequest?: number;
  /** How long events wait for others to share their request, 5 seconds unless given. */
  batchMs?: number;
}

/** A `POST /api/events` as a browser would send it at `at`. */
export interface GeneratedRequest {
  at: Date;
  address: string;
  userAgent: string;
  acceptLanguage: string;
  body: { projectId: string; events: SentEvent[] };
}

const HOUR = 3_600_000;
export const BY_HOUR = [4, 3, 2, 2, 2, 3, 5, 8, 10, 12, 13, 13, 14, 14, 13, 13, 13, 14, 15, 17, 18, 16, 11, 6];
const BY_WEEKDAY = [112, 108, 104, 100, 92, 80, 104];
const FIXED_PAGES = ['/', '/search', '/shipping', '/cart', '/checkout', '/thanks'].length + CATEGORIES.length;

const shareOf = (weights: number[], index: number): number =>
  (weights[index] as number) / weights.reduce((sum, weight) => sum + weight);

function shopOf({ pages = 500, host = 'shop.example' }: TrafficOptions): Shop {
  const articles = Math.max(1, Math.round((pages - FIXED_PAGES) / 5));
  return { origin: `https://${host}`, articles, products: Math.max(1, pages - FIXED_PAGES - articles) };
}

function toRequests(events: TimedEvent[], visitor: Visitor, options: TrafficOptions): GeneratedRequest[] {
  const { projectId, eventsPerRequest = 10, batchMs = 5000 } = options;
  const batches: TimedEvent[][] = [];
  for (const timed of events) {
    const batch = batches.at(-1);
    if (batch && batch.length < eventsPerRequest && timed.at - (batch[0] as TimedEvent).at <= batchMs)
      batch.push(timed);
    else batches.push([timed]);
  }
  const { address, userAgent, acceptLanguage } = visitor;
  return batches.map((batch) => {
    const sentAt = (batch.at(-1) as TimedEvent).at;
    const aged = batch.map(({ at, event }) => (at < sentAt ? { ...event, ageMs: sentAt - at } : event));
    return { at: new Date(sentAt), address, userAgent, acceptLanguage, body: { projectId, events: aged } };
  });
}

/** A shop's traffic in order of time. Equal options give equal traffic, and only an hour of it is held at once. */
export function* generateTraffic(options: TrafficOptions): Generator<GeneratedRequest> {
  const { from, to, eventsPerDay, seed = 1, timezone = 'UTC' } = options;
  const random = new Random(seed);
  const shop = shopOf(options);
  let visitorsSoFar = 0;
  let unsent: GeneratedRequest[] = [];
  let eventsDue = 0;

  /** New, or back. Someone who came lately is likelier to return, so many come several times a day. */
  function visit(startsAt: number): TimedEvent[] {
    const returns = visitorsSoFar > 0 && random.chance(0.35);
    const recent = Math.min(visitorsSoFar, Math.ceil(eventsPerDay / 12));
    const newerVisitors = returns ? random.below(random.chance(0.6) ? recent : visitorsSoFar) : 0;
    if (!returns) visitorsSoFar++;
    const visitor = visitorNumbered(visitorsSoFar - newerVisitors, seed);
    const arrival = returns && random.chance(0.4) ? DIRECT : random.weighted(ARRIVALS)(random);
    const events = new ShopVisit(shop, visitor, arrival, random, startsAt).walk();
    unsent.push(...toRequests(events, visitor, options));
    return events;
  }

  for (let start = from.getTime(); start < to.getTime(); start += HOUR) {
    const { hour, weekday, ordinal } = DateTime.fromMillis(start, { zone: timezone });
    const luckOfTheDay = 0.9 + 0.2 * new Random(seed, -ordinal).next();
    eventsDue += eventsPerDay * 7 * shareOf(BY_WEEKDAY, weekday - 1) * shareOf(BY_HOUR, hour) * luckOfTheDay;
    while (eventsDue > 0) eventsDue -= visit(start + random.below(HOUR)).length;

    const end = Math.min(start + HOUR, to.getTime());
    const due = unsent.filter(({ at }) => at.getTime() < end);
    unsent = unsent.filter(({ at }) => at.getTime() >= end);
    yield* due.sort((one, other) => one.at.getTime() - other.at.getTime());
  }
}
