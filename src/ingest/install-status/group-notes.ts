import type { OpenEvent } from '../../day-close/open-event.js';
import type { Drop, DropReason } from '../drops.js';
import type { ProxyFault } from '../http/proxy-fault.js';
import type { TestEventDto } from './install-status.dto.js';

export type TestEvent = Omit<TestEventDto, 'rules' | 'funnelSteps'>;

export interface Status {
  lastEventAt: Date;
  proxyFault: ProxyFault | null;
}

export type StatusNote = Pick<Status, 'lastEventAt'> & Partial<Status>;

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
  /** Its `proxyFault` is undefined after a server's events, which say nothing about the way that browsers take. */
  status: StatusNote | undefined;

  constructor(readonly projectId: string) {}

  counted(at: Date, proxyFault: StatusNote['proxyFault']): void {
    this.status = { lastEventAt: at, proxyFault: proxyFault === undefined ? this.status?.proxyFault : proxyFault };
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
