import { Injectable, Logger } from '@nestjs/common';
import type { EventBatch } from '../day-close/open-event.js';
import { OpenEvents } from '../day-close/open-events.js';
import { isDatabaseUnavailable } from '../platform/database/is-unavailable.js';
import { Problem } from '../platform/http/problem.js';
import type { ReceiptDto } from './events.dto.js';
import { GroupNotes } from './install-status/group-notes.js';
import { IngestLog } from './install-status/ingest-log.js';
import type { Sender } from './steps/origin.js';
import { screen, type Screened } from './steps/screen.js';
import { Sites, type SiteState } from './steps/sites.js';
import type { SentBatch } from './wire/sent-batch.js';

export interface Arrival {
  batch: SentBatch;
  sender: Sender;
  at: Date;
}

/** A request that passed the steps. It has an `error` if it could not be stored. */
interface Admitted extends Screened {
  arrival: Arrival;
  state: SiteState;
  error?: Error;
}

function admit(arrival: Arrival, state: SiteState | undefined): Admitted | Error {
  if (!state) return new Problem('not_found', 'There is no project with this projectId. Copy its snippet again.');
  try {
    return { arrival, state, ...screen(arrival.batch, arrival.sender, state.site) };
  } catch (error) {
    return error as Error;
  }
}

function toEventBatch({ arrival, state, origin: { visitor, traits }, counted }: Admitted): EventBatch {
  return { project: state.site.settings, receivedAt: arrival.at, visitor, traits, events: counted };
}

function receiptOf({ counted, tests, drops }: Screened): ReceiptDto {
  const dropped: ReceiptDto['dropped'] = {};
  for (const { reason } of drops) dropped[reason] = (dropped[reason] ?? 0) + 1;
  return { accepted: counted.length + tests.length, dropped };
}

function notesOn(requests: Admitted[]): GroupNotes[] {
  const byProject = new Map<SiteState, GroupNotes>();
  for (const { arrival, state, counted, tests, drops } of requests) {
    const notes = byProject.get(state) ?? new GroupNotes(arrival.batch.projectId, state.status);
    byProject.set(state, notes);
    if (counted.length > 0) notes.counted(arrival.at, arrival.sender.proxyFault);
    for (const event of tests) notes.tested(arrival.at, event);
    for (const drop of drops) notes.dropped(arrival.at, drop);
  }
  return [...byProject.values()];
}

/** Takes a group of requests through the steps and into the database. */
@Injectable()
export class GroupWriter {
  private readonly logger = new Logger(GroupWriter.name);

  constructor(
    private readonly sites: Sites,
    private readonly openEvents: OpenEvents,
    private readonly log: IngestLog,
  ) {}

  async write(arrivals: Arrival[]): Promise<(ReceiptDto | Error)[]> {
    const states = await this.sites.read([...new Set(arrivals.map(({ batch }) => batch.projectId))]);
    const requests = arrivals.map((arrival) => admit(arrival, states.get(arrival.batch.projectId)));
    const admitted = requests.filter((request): request is Admitted => !(request instanceof Error));
    await this.append(admitted.filter(({ counted }) => counted.length > 0));
    await this.note(admitted.filter(({ error }) => !error));
    return requests.map((request) => (request instanceof Error ? request : (request.error ?? receiptOf(request))));
  }

  /** If the database refuses the group, its halves are tried, until the request to blame fails alone. */
  private async append(requests: Admitted[]): Promise<void> {
    if (requests.length === 0) return;
    try {
      await this.openEvents.append(requests.map(toEventBatch));
    } catch (error) {
      if (requests.length === 1 || isDatabaseUnavailable(error)) {
        for (const request of requests) request.error = error as Error;
      } else {
        await this.append(requests.slice(0, requests.length >> 1));
        await this.append(requests.slice(requests.length >> 1));
      }
    }
  }

  /** A request whose events are committed must not fail over a note: its sender would send them again. */
  private async note(requests: Admitted[]): Promise<void> {
    try {
      await this.log.write(notesOn(requests));
    } catch (error) {
      this.logger.warn(`The install status misses some events: ${(error as Error).message}`);
      for (const request of requests) {
        if (request.counted.length === 0 && request.tests.length > 0) request.error = error as Error;
      }
    }
  }
}
