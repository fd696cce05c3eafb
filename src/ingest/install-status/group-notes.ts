import type { OpenEvent } from '../../day-close/open-event.js';
import type { Drop, DropReason } from '../drops.js';
import type { ProxyFault } from '../http/proxy-fault.js';
import type { TestEventDto } from './install-status.dto.js';

export type TestEvent = Omit<TestEventDto, 'rules' | 'funnelSteps'>;

export interface Status {
  lastEventAt: Date;
  proxyFault: ProxyFault | null;
}

export interface DropCount {
  reason: DropReason;
  detail: string;
  count: number;
  lastAt: Date;
}

export const KEPT_TEST_EVENTS = 50;

/** What one group of requests adds to one project's install status. */
export class GroupNotes {
  readonly drops = new Map<string, DropCount>();
  readonly testEvents: object[] = [];
  private latest: Status | undefined;

  constructor(
    readonly projectId: string,
    private readonly stored: Status | undefined,
  ) {}

  /** Nothing unless it is news. Writing it for every group would double a busy project's commits. */
  get status(): Status | undefined {
    const { latest, stored } = this;
    if (!latest || !stored || latest.proxyFault !== stored.proxyFault) return latest;
    return latest.lastEventAt.getTime() - stored.lastEventAt.getTime() >= 1000 ? latest : undefined;
  }

  /** `proxyFault` is undefined for a server's events, which say nothing about the way that browsers take. */
  counted(at: Date, proxyFault: ProxyFault | null | undefined): void {
    const before = (this.latest ?? this.stored)?.proxyFault ?? null;
    this.latest = { lastEventAt: at, proxyFault: proxyFault === undefined ? before : proxyFault };
  }

  dropped(at: Date, { reason, detail }: Drop): void {
    const key = `${reason} ${detail}`;
    this.drops.set(key, { reason, detail, count: (this.drops.get(key)?.count ?? 0) + 1, lastAt: at });
  }

  tested(at: Date, { page, arrival, element, ageMs, ...own }: OpenEvent): void {
    const where = { host: page?.host, path: page?.path, query: page?.query, source: arrival?.source };
    const event = { at, ...where, ...own, element: element && { ...element, foldedText: undefined } };
    if (this.testEvents.push(event) > KEPT_TEST_EVENTS) this.testEvents.shift();
  }
}
