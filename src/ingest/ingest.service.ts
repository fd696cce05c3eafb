import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { setTimeout } from 'node:timers/promises';
import { Clock } from '../platform/clock.js';
import { Problem } from '../platform/http/problem.js';
import type { ReceiptDto } from './events.dto.js';
import { type Arrival, GroupWriter } from './group-writer.js';
import { IngestKeys, needsKey } from './ingest-keys.js';
import { FairRoom } from './queue/fair-room.js';
import { databaseIsBehind, GroupCommit } from './queue/group-commit.js';
import type { Sender } from './steps/origin.js';
import { parseBatch, type SentBatch } from './wire/sent-batch.js';

// Requests are weighed in bytes: those of the body, and some for all that waits with it.
const REQUEST_WEIGHT = 2 * 1024;
const GROUP_WEIGHT = 512 * 1024;
const ROOM = 32 * 1024 * 1024;

/** The way in for every event: from a request's body to its commit. */
@Injectable()
export class IngestService implements BeforeApplicationShutdown {
  private readonly room = new FairRoom(ROOM);
  private readonly groups: GroupCommit<Arrival, ReceiptDto>;
  private isClosing = false;

  constructor(
    private readonly keys: IngestKeys,
    private readonly clock: Clock,
    writer: GroupWriter,
  ) {
    this.groups = new GroupCommit({
      commit: (arrivals) => writer.write(arrivals),
      groupWeight: GROUP_WEIGHT,
      patienceMs: 10_000,
    });
  }

  /**
   * Takes a body of `POST /api/events` through the same steps without HTTP, and so without a rate limit. Calls that
   * are not awaited one by one share commits and keep their order; up to 2,000 small ones may be under way.
   * `at` may be earlier than the clock, within the project's current day. Never call it inside a transaction.
   */
  async ingest(body: unknown, sender: Sender, at?: Date): Promise<ReceiptDto> {
    return this.submit(parseBatch(body), sender, JSON.stringify(body).length, at);
  }

  async submit(batch: SentBatch, sender: Sender, bytes: number, at = this.clock.now()): Promise<ReceiptDto> {
    if (!sender.key && (batch.ip ?? batch.userAgent) !== undefined) {
      throw needsKey('To give ip or userAgent, send a key with ingest access as "Authorization: Bearer".');
    }
    if (this.isClosing) throw Problem.retryLater('unavailable', 'The server is stopping. Send the events again.', 5);

    const weight = REQUEST_WEIGHT + bytes;
    if (!this.room.claim(batch.projectId, weight)) throw databaseIsBehind();
    try {
      if (sender.key) await this.keys.check(sender.key, batch.projectId);
      return await this.groups.submit(batch.projectId, { batch, sender, at }, weight);
    } finally {
      this.room.release(batch.projectId, weight);
    }
  }

  /** Waits for what was taken in, even if its sender has hung up, as browsers do when they leave a page. */
  async beforeApplicationShutdown(): Promise<void> {
    this.isClosing = true;
    while (!this.room.isEmpty) await setTimeout(10);
  }
}
