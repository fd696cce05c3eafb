import { Injectable } from '@nestjs/common';
import type { ProjectDay } from '../../day-close/calendar.js';
import { SqlValues } from '../../day-close/sql-values.js';
import { OTHER } from '../../day-close/traffic/columns.js';
import { Database } from '../../platform/database/database.js';
import { type Breakdown, BREAKDOWNS, type Column, columnsOf, type Ledger, nameOf } from './breakdowns.js';
import { MEASURES } from './measures.js';
import { packSql, sqlList, sumsOf, unpackSql } from './packing-sql.js';

const MOST_VALUES = 10_000;
const MOST_PATHS = 50_000;

const mostValuesOf = (column: Column): number => (/path$|^href$/.test(column) ? MOST_PATHS : MOST_VALUES);
const having = (column: Column): Breakdown[] => BREAKDOWNS.filter((one) => columnsOf(one).includes(column));
const ROWS = `day_total
  WHERE project_id = $1 AND day = $2 AND breakdown = $3 AND ($4::text IS NULL OR subject = $4)`;

/** A column with too many values. Each property is a dimension of its own, so `propKey` names the one. */
interface Crowded {
  column: Column;
  propKey: string | null;
}

/** Keeps a day's most frequent values of each column, and merges the cells of the rest. */
@Injectable()
export class ValueCap {
  constructor(private readonly database: Database) {}

  async apply(day: ProjectDay): Promise<void> {
    const crowded = await this.database.query<{ breakdown: string; subject: string }>(
      `SELECT breakdown, subject FROM day_total WHERE project_id = $1 AND day = $2 AND breakdown = ANY($3)
       GROUP BY 1, 2 HAVING sum(cardinality(visitors)) > ${MOST_VALUES}`,
      [day.projectId, day.day, BREAKDOWNS.map((breakdown) => nameOf(breakdown, 'counts'))],
    );
    for (const column of new Set(BREAKDOWNS.flatMap(columnsOf))) {
      const smallest = nameOf(having(column)[0] as Breakdown, 'counts');
      for (const { subject } of crowded.filter(({ breakdown }) => breakdown === smallest)) {
        await this.cap(day, { column, propKey: column === 'prop_value' ? subject : null }, smallest);
      }
    }
  }

  private async cap(day: ProjectDay, crowded: Crowded, rankedIn: string): Promise<void> {
    const { column, propKey } = crowded;
    const most = mostValuesOf(column);
    const ranked = await this.database.query<{ value: string }>(
      `SELECT ${column} AS value FROM (${unpackSql([column, 'visitors', 'pageviews', 'clicks', 'events'], ROWS)}) cell
       WHERE ${column} IS NOT NULL GROUP BY 1
       ORDER BY sum(visitors) DESC, sum(pageviews + clicks + events) DESC, 1 LIMIT ${most + 1}`,
      [day.projectId, day.day, rankedIn, propKey],
    );
    if (ranked.length <= most) return;
    const kept = ranked.slice(0, most).map(({ value }) => value);
    for (const breakdown of having(column)) {
      for (const ledger of ['counts', 'revenue'] as const) await this.merge(day, breakdown, ledger, crowded, kept);
    }
  }

  private async merge(
    day: ProjectDay,
    breakdown: Breakdown,
    ledger: Ledger,
    { column, propKey }: Crowded,
    kept: string[],
  ): Promise<void> {
    const name = nameOf(breakdown, ledger);
    const keys = ledger === 'revenue' ? [...columnsOf(breakdown), 'currency'] : columnsOf(breakdown);
    const measures = ledger === 'revenue' ? ['revenue'] : MEASURES;
    const values = new SqlValues();
    values.values.push(day.projectId, day.day, name, propKey);

    const capped = `CASE WHEN ${column} NOT IN (SELECT unnest(${values.add(kept, 'text[]')})) THEN '${OTHER}' ELSE ${column} END`;
    const named = keys.map((key) => (key === column ? `${capped} AS ${key}` : key));
    const cells = `
      SELECT ${sqlList('day, subject', keys, sumsOf(measures))}
      FROM (SELECT ${sqlList('day, subject', named, measures)} FROM (${unpackSql([...keys, ...measures], 'old')}) cell) renamed
      GROUP BY ${sqlList('day, subject', keys)}`;
    const packing = { projectId: day.projectId, name, keys, measures, capped: true };
    await this.database.query(
      `WITH old AS (DELETE FROM ${ROWS} RETURNING *) ${packSql(packing, cells, values)}`,
      values.values,
    );
  }
}
