import { Injectable } from '@nestjs/common';
import { SqlValues } from '../../day-close/sql-values.js';
import { Database, prepared } from '../../platform/database/database.js';
import { hasRevenue } from './breakdowns.js';
import { ABSENT_KEY } from './cells-sql.js';
import { askedColumns, ReadingSql } from './reading-sql.js';
import type { Reading, Totals, TotalsRow } from './reading.js';

/** Exact decimal amounts by currency. */
export type Revenue = Record<string, string>;

// The absent key's rows matter only on the days on which they stand in for a key that was asked for.
const ANY_CAPPED = prepared(`
  SELECT 1 FROM day_total
  WHERE project_id = $1 AND breakdown = ANY($2) AND day = ANY($3) AND capped
    AND ($4::text[] IS NULL OR subject = ANY($4) OR subject = '${ABSENT_KEY}' AND day NOT IN (
      SELECT day FROM day_total WHERE project_id = $1 AND breakdown = ANY($2) AND day = ANY($3) AND subject = ANY($4)))
  LIMIT 1`);

export const NOTES = {
  merged:
    'Figures that count a visitor or visit once are upper bounds, and rates and means are approximate: ' +
    'the totals that were added up may share visitors. Counts of events are exact.',
  capped:
    'Some days had more distinct values than are kept. ' +
    'The rarest are counted as "(other)", and the rarest property keys as absent.',
};

export function notesOn({ rows, capped }: Totals): string[] {
  return [...(rows.some(({ merged }) => merged) ? [NOTES.merged] : []), ...(capped ? [NOTES.capped] : [])];
}

/** Answers readings. Call it inside `ProjectDays.read`. */
@Injectable()
export class TotalsReader {
  constructor(private readonly database: Database) {}

  async counts(reading: Reading): Promise<Totals> {
    const values = new SqlValues();
    const builder = new ReadingSql(reading, 'counts', values);
    const sql = builder.build();
    const rows = sql ? await this.database.query<TotalsRow>(sql, values.values) : [];
    return { rows, capped: await this.anyCapped(reading, [...builder.names]) };
  }

  /** By the JSON of a row's keys. */
  async revenue(reading: Reading): Promise<Map<string, Revenue>> {
    const values = new SqlValues();
    const sql = hasRevenue(reading.scope) && new ReadingSql(reading, 'revenue', values).build();
    type Row = Pick<TotalsRow, 'keys'> & { currency: string; revenue: string };
    const byKeys = new Map<string, Revenue>();
    for (const { keys, currency, revenue } of sql ? await this.database.query<Row>(sql, values.values) : []) {
      byKeys.set(JSON.stringify(keys), { ...byKeys.get(JSON.stringify(keys)), [currency]: revenue });
    }
    return byKeys;
  }

  private async anyCapped(reading: Reading, names: string[]): Promise<boolean> {
    const { projectId, closed, propKeys, scope } = reading;
    if (names.length === 0 || (scope === 'all' && askedColumns(reading).length === 0)) return false;
    return (await this.database.query(ANY_CAPPED, [projectId, names, closed, propKeys])).length > 0;
  }
}
