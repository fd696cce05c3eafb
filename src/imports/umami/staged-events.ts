import { Injectable } from '@nestjs/common';
import type { Day, ProjectDay } from '../../day-close/calendar.js';
import { EventLog } from '../../day-close/traffic/event-log.js';
import { pause } from '../../day-close/traffic/pause.js';
import { type DayPart, Traffic } from '../../day-close/traffic/traffic.js';
import { Database, prepared } from '../../platform/database/database.js';
import type { Staging } from '../importer.js';
import { EventBatch, narrowBatch, type ReadEvent, type StagedBatch } from './event-batch.js';

const BATCHES_A_STATEMENT = 8;
const OF_THE_DAY = 'staged_batch WHERE project_id = $1 AND day = $2';

// JSON has no line ends of its own.
const STAGE = prepared(`
  INSERT INTO staged_batch (project_id, day, events, batch)
  SELECT $1, * FROM unnest($2::date[], $3::int[], string_to_array($4, chr(10)))`);
const COUNT = prepared(`SELECT coalesce(sum(events), 0)::float8 AS count FROM ${OF_THE_DAY}`);
const NEXT = prepared(`
  SELECT number, batch FROM ${OF_THE_DAY} AND number > $3 ORDER BY number LIMIT ${BATCHES_A_STATEMENT}`);

/** Imported events wait for their close in batches. That spares the database a row for each event. */
@Injectable()
export class StagedEvents {
  constructor(private readonly database: Database) {}

  staging(projectId: string): Staging<ReadEvent> {
    const batches = new Map<Day, EventBatch>();
    return {
      add: (events) => {
        for (const event of events) {
          if (!batches.has(event.day)) batches.set(event.day, new EventBatch(event.day));
          batches.get(event.day)!.add(event);
        }
      },
      store: async () => {
        const all = [...batches.values()];
        const json = all.map((batch) => JSON.stringify(batch)).join('\n');
        await this.database.query(STAGE, [
          projectId,
          [...batches.keys()],
          all.map(({ millis }) => millis.length),
          json,
        ]);
      },
    };
  }

  async count({ projectId, day }: ProjectDay): Promise<number> {
    return (await this.database.query<{ count: number }>(COUNT, [projectId, day]))[0]!.count;
  }

  async read(of: DayPart, parts: number, expected: number): Promise<Traffic> {
    const log = new EventLog();
    log.reserve(expected);
    let rows: { number: string; batch: string }[] = [];
    do {
      rows = await this.database.query(NEXT, [of.projectId, of.day, rows.at(-1)?.number ?? 0]);
      for (const row of rows) {
        const whole = JSON.parse(row.batch) as StagedBatch;
        const batch = parts === 1 ? whole : narrowBatch(whole, (visitor) => parseInt(visitor, 16) % parts === of.part);
        // Events of the same second stay in the order of the file.
        log.add({ ...batch, sequences: batch.millis.map((_, row) => log.length + row) });
        await pause();
      }
    } while (rows.length === BATCHES_A_STATEMENT);
    return Traffic.from(of, log);
  }
}
