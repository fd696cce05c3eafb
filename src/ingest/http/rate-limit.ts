import { networkOf } from '../../auth/throttle/network.js';
import { Problem } from '../../platform/http/problem.js';
import { memoize } from '../memoize.js';

/** A thousand people in one office, each making an event every two seconds. */
const EVENTS_PER_MINUTE = 30_000;
/** Scrubbing costs time by the byte, so a request counts as at least one event for each so many. */
export const BYTES_PER_EVENT = 300;
const MINUTE = 60_000;

// When there are too many, quiet addresses are forgotten first: they are not the ones to stop.
const newCounters = (): ((network: string) => { events: number }) => memoize(20_000, () => ({ events: 0 }));

/** Counts each address's events in the current minute, on this replica. */
export class RateLimit {
  private counterOf = newCounters();
  private minute = 0;

  spend(address: string, events: number, now: Date): void {
    const minute = Math.floor(now.getTime() / MINUTE);
    if (minute !== this.minute) this.counterOf = newCounters();
    this.minute = minute;

    const counter = this.counterOf(networkOf(address));
    if ((counter.events += events) <= EVENTS_PER_MINUTE) return;
    const detail = `One address may send ${EVENTS_PER_MINUTE} events a minute. Wait, or send them with an ingest key.`;
    throw Problem.retryLater('rate_limited', detail, ((minute + 1) * MINUTE - now.getTime()) / 1000);
  }
}
