import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../platform/database/database.js';
import { Turns } from '../../platform/database/turns.js';
import { Settings } from '../../platform/settings.js';
import type { Day, ProjectDay } from '../calendar.js';
import { EventLoader } from './event-loader.js';
import type { EventLog } from './event-log.js';
import { type DayPart, Traffic } from './traffic.js';

const UNUSED_FOR_MS = 3_600_000;
/** With its share of the arrays that reports add. */
const BYTES_AN_EVENT = 100;
/** What an empty log weighs, in events. */
const OVERHEAD = 200;
const OVERSIZED = 'oversized';

interface Copy {
  log: EventLog;
  traffic: Traffic;
}

const keyOf = ({ projectId, day }: ProjectDay): string => `${projectId} ${day}`;

/**
 * The traffic of days that are not closed. Days that were read lately stay in memory, so that only their new events
 * are loaded. Each use checks the copy against the database, so no answer depends on what a replica remembers.
 */
@Injectable()
export class OpenTraffic {
  private readonly copies: LRUCache<string, Copy>;
  /** Within one snapshot a day's count stays the same. */
  private readonly counts = new WeakMap<object, Map<string, number>>();
  private readonly turns = new Turns({
    places: Number.MAX_SAFE_INTEGER,
    placesPerLine: 1,
    refusal: 'The events of a very large day are still being read. Try again shortly.',
  });

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly loader: EventLoader,
  ) {
    const maxSize = settings.eventsInMemory + OVERHEAD;
    this.copies = new LRUCache({
      maxSize,
      sizeCalculation: ({ log }) =>
        Math.min(maxSize, log.length + OVERHEAD + Math.ceil(log.textBytes / BYTES_AN_EVENT)),
      ttl: UNUSED_FOR_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    });
  }

  /** For reports, inside `ProjectDays.read`: what `work` makes of each part of each day. */
  async map<Result>(projectId: string, days: Day[], work: (traffic: Traffic) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    for (const day of days) {
      const parts = this.partsFor(await this.count({ projectId, day }));
      for (let part = 0; part < parts; part++) {
        const read = async (): Promise<Result> => work(await this.read({ projectId, day, part }, parts));
        results.push(await (parts === 1 ? read() : this.turns.take(OVERSIZED, read)));
      }
    }
    return results;
  }

  partsFor(events: number): number {
    return Math.max(1, Math.ceil(events / this.settings.eventsInMemory));
  }

  /** Call it in a transaction. */
  async read(part: DayPart, parts: number): Promise<Traffic> {
    const count = await this.count(part);
    if (parts === 1) return this.turns.take(keyOf(part), () => this.refresh(part, count));
    this.forget(part);
    return Traffic.from(part, await this.loader.load(part, parts, Math.ceil(count / parts)));
  }

  forget(day: ProjectDay): void {
    this.copies.delete(keyOf(day));
  }

  /** Visitors must not outlive their day in any replica's memory. */
  keepOnly(days: ProjectDay[]): void {
    const kept = new Set(days.map(keyOf));
    for (const key of [...this.copies.keys()]) if (!kept.has(key)) this.copies.delete(key);
  }

  /** Call it in a transaction. */
  async count(day: ProjectDay): Promise<number> {
    const counts = this.counts.get(this.database.manager) ?? new Map<string, number>();
    this.counts.set(this.database.manager, counts);
    const count = counts.get(keyOf(day)) ?? (await this.loader.count(day.projectId, day.day));
    counts.set(keyOf(day), count);
    return count;
  }

  private async refresh(part: DayPart, count: number): Promise<Traffic> {
    const copy = this.copies.get(keyOf(part));
    if (copy && copy.log.length >= count) return copy.traffic;

    // If loading fails halfway, no copy is left that only seems whole.
    this.forget(part);
    const isWhole = copy && (await this.loader.catchUp(copy.log, part, count));
    const log = isWhole ? copy.log : await this.loader.load(part, 1, count);
    const traffic = await Traffic.from(part, log);
    this.copies.set(keyOf(part), { log, traffic });
    return traffic;
  }
}
