import { LRUCache } from 'lru-cache';
import { networkOf } from '../../auth/throttle/network.js';
import { Problem } from '../../platform/http/problem.js';

/** A thousand people in one office, each making an event every two seconds. */
export const EVENTS_PER_MINUTE = 30_000;
const MINUTE = 60_000;

/** Counts each address's events in the current minute, on this replica. */
export class RateLimit {
  // When it is full, quiet addresses are forgotten first: they are not the ones to stop.
  private readonly counts = new LRUCache<string, number>({ max: 20_000 });
  private minute = 0;

  spend(address: string, events: number, now: Date): void {
    const minute = Math.floor(now.getTime() / MINUTE);
    if (minute !== this.minute) this.counts.clear();
    this.minute = minute;

    const network = address.includes(':') ? networkOf(address) : address;
    const count = (this.counts.get(network) ?? 0) + events;
    this.counts.set(network, count);
    if (count <= EVENTS_PER_MINUTE) return;
    const detail = `One address may send ${EVENTS_PER_MINUTE} events a minute. Wait, or send them with an ingest key.`;
    throw Problem.retryLater('rate_limited', detail, ((minute + 1) * MINUTE - now.getTime()) / 1000);
  }
}
