import { Injectable } from '@nestjs/common';
import { Database, prepared } from '../../platform/database/database.js';
import type { Day } from '../calendar.js';
import { EventLog, type LogRow, SEQUENCE_SQL } from './event-log.js';
import type { DayPart } from './traffic.js';

const ROWS_A_FETCH = 2000;
/** How far to look back for events that another replica numbered earlier, but committed later. */
const LOOKS_BACK = [0, 2_000, 100_000];

const THE_DAY = 'open_event WHERE project_id = $1 AND day = $2';
const COUNT = prepared(`SELECT count(*)::float8 AS count FROM ${THE_DAY}`);

/** Copies `open_event` into memory. Call it in a transaction. */
@Injectable()
export class EventLoader {
  private cursors = 0;

  constructor(private readonly database: Database) {}

  async count(projectId: string, day: Day): Promise<number> {
    const [found] = await this.database.query<{ count: number }>(COUNT, [projectId, day]);
    return found!.count;
  }

  async load({ projectId, day, part }: DayPart, parts: number, expected: number): Promise<EventLog> {
    const log = new EventLog();
    log.reserve(expected);
    const inPart = `abs(coalesce(visitor, position) % ${parts}) = ${part}`;
    for await (const rows of this.fetch(log, projectId, day, inPart)) log.add(rows);
    return log;
  }

  /**
   * Adds the events that came since, and says whether that worked. Events are only ever appended, so a log that has as
   * many as `count` has them all.
   */
  async catchUp(log: EventLog, { projectId, day }: DayPart, count: number): Promise<boolean> {
    const highest = log.highestSequence;
    for (const back of LOOKS_BACK) {
      if (log.length >= count) break;
      const isKnown = back ? log.hasAbove(highest - back) : () => false;
      for await (const rows of this.fetch(log, projectId, day, `${SEQUENCE_SQL} > ${highest - back}`)) {
        log.add(rows.filter((row) => !isKnown(row)));
      }
    }
    return log.length >= count;
  }

  private async *fetch(log: EventLog, projectId: string, day: Day, test: string): AsyncGenerator<LogRow[]> {
    const cursor = `events_${++this.cursors}`;
    await this.database.query(`DECLARE ${cursor} NO SCROLL CURSOR FOR SELECT ${log.sql} FROM ${THE_DAY} AND ${test}`, [
      projectId,
      day,
    ]);
    let rows: LogRow[];
    do {
      rows = await this.database.query<LogRow>(`FETCH ${ROWS_A_FETCH} FROM ${cursor}`);
      yield rows;
    } while (rows.length === ROWS_A_FETCH);
    await this.database.query(`CLOSE ${cursor}`);
  }
}
