import { Injectable } from '@nestjs/common';
import { Database, prepared } from '../../platform/database/database.js';
import type { Day } from '../calendar.js';
import type { Value } from './coded.js';
import { FACETS, SEQUENCE_BITS } from './columns.js';
import { EventLog, type LogBatch, type TextColumn } from './event-log.js';
import type { DayPart } from './traffic.js';

const ROWS_A_BATCH = 5000;
/** How far to look back for events that another replica numbered earlier, but committed later. */
const LOOKS_BACK = [0, 2_000, 100_000];

/** The order in which events reached the database. An index of `open_event` has the same expression. */
const SEQUENCE = `(position & ${2 ** SEQUENCE_BITS - 1})`;
const THE_DAY = 'open_event WHERE project_id = $1 AND day = $2';
const COUNT = prepared(`SELECT count(*)::float8 AS count FROM ${THE_DAY}`);

const SETS = Object.entries({ visitor: ['visitor'], ...FACETS });
const ofItsSet = (sql: (name: string, columns: readonly string[]) => string): string =>
  `CASE 0 ${SETS.map(([name, columns]) => `WHEN grouping(${columns[0]}) THEN ${sql(name, columns)}`).join(' ')} END`;
const combinationSql = (name: string, columns: readonly string[]): string =>
  name === 'visitor' ? 'visitor::text' : `to_json(ARRAY[${columns.map((column) => `${column}::text`).join()}])::text`;

// Reading rows one by one would cost Node about four times as much.
const BATCH = prepared(`
  WITH batch AS MATERIALIZED (
    SELECT row_number() OVER ()::int - 1 AS index, * FROM (
      SELECT position, ${SETS.flatMap(([, columns]) => columns).join(', ')} FROM ${THE_DAY} AND ${SEQUENCE} > $3
        AND abs(coalesce(visitor, position) % $4) = $5 AND ${SEQUENCE} NOT IN (SELECT unnest($6::bigint[]))
      ORDER BY ${SEQUENCE} FETCH FIRST ${ROWS_A_BATCH} ROWS WITH TIES
    ) events
  )
  SELECT coalesce(json_agg((position >> ${SEQUENCE_BITS})::int), '[]') AS millis,
         coalesce(json_agg(${SEQUENCE}), '[]') AS sequences,
         (SELECT coalesce(json_agg(alike), '[]') FROM (
            SELECT ${ofItsSet((name) => `'${name}'`)} AS name, ${ofItsSet(combinationSql)} AS value,
                   array_agg(index) AS rows
            FROM batch GROUP BY GROUPING SETS (${SETS.map(([, columns]) => `(${columns.join(', ')})`).join(', ')})
          ) alike) AS groups
  FROM batch`);

interface GroupedBatch extends Omit<LogBatch, 'columns'> {
  /** The rows that share a visitor, or a combination of one facet's values. */
  groups: { name: TextColumn['name']; value: Value; rows: number[] }[];
}

function inColumns({ groups, ...numbers }: GroupedBatch): LogBatch {
  const columns = new Map<string, TextColumn>();
  for (const { name, value, rows } of groups) {
    if (!columns.has(name)) columns.set(name, { name, values: [], codes: numbers.millis.map(() => 0) });
    const { values, codes } = columns.get(name)!;
    for (const row of rows) codes[row] = values.length;
    values.push(value);
  }
  return { ...numbers, columns: [...columns.values()] };
}

/** Copies `open_event` into memory. Call it in a transaction. */
@Injectable()
export class EventLoader {
  constructor(private readonly database: Database) {}

  async count(projectId: string, day: Day): Promise<number> {
    const [found] = await this.database.query<{ count: number }>(COUNT, [projectId, day]);
    return found!.count;
  }

  async load(part: DayPart, parts: number, expected: number): Promise<EventLog> {
    const log = new EventLog();
    log.reserve(expected);
    await this.addAbove(log, part, parts, -1);
    return log;
  }

  /**
   * Adds the events that came since, and says whether that worked. Events are only ever appended, so a log that has as
   * many as `count` has them all.
   */
  async catchUp(log: EventLog, day: DayPart, count: number): Promise<boolean> {
    const highest = log.highestSequence;
    for (const back of LOOKS_BACK) if (log.length < count) await this.addAbove(log, day, 1, highest - back);
    return log.length >= count;
  }

  private async addAbove(
    log: EventLog,
    { projectId, day, part }: DayPart,
    parts: number,
    floor: number,
  ): Promise<void> {
    const known = log.sequencesAbove(floor);
    // Taking the day for a small one, the planner might sort all that is left of it for every batch.
    await this.database.query('SET LOCAL enable_sort = off');
    for (let after = floor, isFull = true; isFull;) {
      const [batch] = await this.database.query<GroupedBatch>(BATCH, [projectId, day, after, parts, part, known]);
      log.add(inColumns(batch!));
      after = batch!.sequences.at(-1) ?? after;
      isFull = batch!.sequences.length >= ROWS_A_BATCH;
    }
    await this.database.query('SET LOCAL enable_sort = on');
  }
}
