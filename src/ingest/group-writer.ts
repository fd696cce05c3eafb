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
import type { Site } from './steps/site.js';
import { type SiteMap, Sites } from './steps/sites.js';
import type { SentBatch } from './wire/sent-batch.js';

export interface Arrival {
  batch: SentBatch;
  sender: Sender;
  at: Date;
}

/** A request that passed the steps. It has an `error` if it could not be stored. */
interface Admitted {
  arrival: Arrival;
  site: Site;
  screened: Screened;
  error?: Error;
}

type Outcome = Admitted | Error;

function admit(arrival: Arrival, sites: SiteMap): Outcome {
  const site = sites.get(arrival.batch.projectId);
  if (!site) return new Problem('not_found', 'There is no project with this projectId. Copy its snippet again.');
  try {
    return { arrival, site, screened: screen(arrival.batch, arrival.sender, site), error: undefined };
  } catch (error) {
    return error as Error;
  }
}

const isAdmitted = (outcome: Outcome): outcome is Admitted => !(outcome instanceof Error);
const hasEvents = (outcome: Outcome): outcome is Admitted => isAdmitted(outcome) && outcome.screened.counted.length > 0;

function toEventBatch({ arrival, site, screened: { origin, counted } }: Admitted): EventBatch {
  const { visitor, traits } = origin;
  return { project: site.settings, receivedAt: arrival.at, visitor, traits, events: counted };
}

function receiptOf({ counted, tests, drops }: Screened): ReceiptDto {
  const dropped: ReceiptDto['dropped'] = {};
  for (const { reason } of drops) dropped[reason] = (dropped[reason] ?? 0) + 1;
  return { accepted: counted.length + tests.length, dropped };
}

function notesOn(requests: Admitted[]): GroupNotes[] {
  const byProject = new Map<Site, GroupNotes>();
  for (const { arrival, site, screened } of requests) {
    const { counted, tests, drops } = screened;
    const notes = byProject.get(site) ?? new GroupNotes(site.settings.id);
    byProject.set(site, notes);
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
    const projectIds = [...new Set(arrivals.map(({ batch }) => batch.projectId))];
    const outcomes = (await this.storeAsRemembered(arrivals, projectIds)) ?? (await this.store(arrivals, projectIds));
    await this.note(outcomes.filter(isAdmitted).filter(({ error }) => !error));
    return outcomes.map((outcome) => (isAdmitted(outcome) ? (outcome.error ?? receiptOf(outcome.screened)) : outcome));
  }

  /**
   * The usual way, in one statement. That statement also checks that the settings still hold, so a change counts for
   * the very next event, on any replica. Nothing is returned if nothing was stored.
   */
  private async storeAsRemembered(arrivals: Arrival[], projectIds: string[]): Promise<Outcome[] | undefined> {
    const sites = this.sites.recall(projectIds);
    if (!sites) return undefined;
    const outcomes = arrivals.map((arrival) => admit(arrival, sites));
    const batches = outcomes.filter(hasEvents).map(toEventBatch);
    const versions = [...sites.values()].map(({ settings }) => settings);
    try {
      return (await this.openEvents.appendIfUnchanged(batches, versions)) ? outcomes : undefined;
    } catch (error) {
      // After a lost connection the events may be stored, and must not be sent twice.
      if (isDatabaseUnavailable(error)) throw error;
      return undefined;
    }
  }

  private async store(arrivals: Arrival[], projectIds: string[]): Promise<Outcome[]> {
    const sites = await this.sites.read(projectIds);
    const outcomes = arrivals.map((arrival) => admit(arrival, sites));
    await this.append(outcomes.filter(hasEvents));
    return outcomes;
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
        const { counted, tests } = request.screened;
        if (counted.length === 0 && tests.length > 0) request.error = error as Error;
      }
    }
  }
}
