// Umami's side of each ratio: measured in this run if UMAMI_URL is set, and else as once recorded.
import { drive } from '../load/drive.js';
import { lasting, measureLoad } from '../load/measure-load.js';
import { batchesOf } from '../load/requests.js';
import type { Times } from '../reports/six-reports.js';
import { monthOf, SCALE, SECONDS } from '../support/sizes.js';
import type { Tally } from '../traffic/tally.js';
import { bytesPerEvent, websiteWithMonth } from './history.js';
import { umamiEndpoint } from './ingest.js';
import { timeUmamisReports } from './six-reports.js';
import { Umami } from './umami.js';

/** Umami 3.1.0 on Node 22 and PostgreSQL 15, sharing two AMD EPYC cores with the load, on traffic of this shape. */
const RECORDED = {
  ingest: { 1: { perSecond: 452, p99: 227 }, 10: { perSecond: 638, p99: 1100 } },
  reports: {
    1_000_000: { summary: 371, series: 552, pages: 567, referrers: 117, funnel: 357, journeys: 2214 },
    5_000_000: { summary: 1546, series: 3238, pages: 2800, referrers: 544, funnel: 2423, journeys: 16_179 },
  },
  bytesPerEvent: 896,
};
// More than Umami takes in one load.
const DISTINCT_EVENTS = 30_000;

const umami = await Umami.connect();
const rates = new Map();

export const isUmamiRunning = Boolean(umami);
export const UMAMI = umami ? 'Umami' : 'Umami as recorded';

export async function umamisIngest(perRequest: 1 | 10, useCache = false): Promise<{ perSecond: number; p99: number }> {
  if (!umami) return RECORDED.ingest[perRequest];
  const key = `${perRequest} ${useCache}`;
  if (!rates.has(key)) {
    const batches = batchesOf({ eventsPerDay: DISTINCT_EVENTS, seed: Date.now() }, perRequest);
    const endpoint = await umamiEndpoint(umami, batches, useCache);
    // At its rate, the usual warm-up is too few requests for V8 to compile its code.
    if (rates.size === 0) await drive({ ...endpoint, requests: endpoint.requests.toReversed() }, lasting(SECONDS));
    rates.set(key, await measureLoad(endpoint, perRequest));
  }
  return rates.get(key);
}

/** `tally` has counted `monthOf(events)`. */
export async function umamisReports(events: 1_000_000 | 5_000_000, tally: Tally): Promise<Times> {
  if (umami) return timeUmamisReports(umami, await websiteWithMonth(umami, monthOf(events)), tally);
  return Object.fromEntries(Object.entries(RECORDED.reports[events]).map(([name, time]) => [name, time * SCALE]));
}

export const umamisBytesPerEvent = async () => (umami ? bytesPerEvent(umami) : RECORDED.bytesPerEvent);
