import { Injectable } from '@nestjs/common';
import { SqlValues } from '../../day-close/sql-values.js';
import { Database, prepared } from '../../platform/database/database.js';
import { hasRevenue, type Ledger } from './breakdowns.js';
import { OpenCells } from './open-cells.js';
import { askedColumns, ReadingSql } from './reading-sql.js';
import type { Reading, Totals, TotalsRow } from './reading.js';
import { ABSENT_KEY } from './subjects.js';

/** Exact decimal amounts by currency. */
export type Revenue = Record<string, string>;

/** Makes a statement that selects `FROM ${cells}`. */
type CellsStatement = (cells: string, values: SqlValues) => string;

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
  constructor(
    private readonly database: Database,
    private readonly openCells: OpenCells,
  ) {}

  counts(reading: Reading): Promise<Totals> {
    return this.select(reading);
  }

  /** With a `statement`, the answer has its rows, and `groups` only say which columns the cells have. */
  async select<Row>(reading: Reading, statement?: CellsStatement): Promise<{ rows: Row[]; capped: boolean }> {
    const { rows, names, capped } = await this.read<Row>(reading, 'counts', statement);
    const readsValues = reading.scope !== 'all' || askedColumns(reading).length > 0;
    return { rows, capped: readsValues && (capped || (await this.anyCapped(reading, names))) };
  }

  /** By the JSON of a row's keys. */
  async revenue(reading: Reading): Promise<Map<string, Revenue>> {
    type Row = Pick<TotalsRow, 'keys'> & { currency: string; revenue: string };
    const rows = hasRevenue(reading.scope) ? (await this.read<Row>(reading, 'revenue')).rows : [];
    const byKeys = new Map<string, Revenue>();
    for (const { keys, currency, revenue } of rows) {
      byKeys.set(JSON.stringify(keys), { ...byKeys.get(JSON.stringify(keys)), [currency]: revenue });
    }
    return byKeys;
  }

  /** `names` are of the stored rows that it read, and `capped` is about the open days. */
  private async read<Row>(
    reading: Reading,
    ledger: Ledger,
    statement?: CellsStatement,
  ): Promise<{ rows: Row[]; names: string[]; capped: boolean }> {
    const values = new SqlValues();
    const builder = new ReadingSql(reading, ledger, values);
    const cells = builder.passingCells();
    const sql = cells && (statement?.(cells, values) ?? builder.sum(cells));
    let capped = false;
    for (const [parameter, wanted] of builder.wanted) {
      const packed = await this.openCells.rowsFor(reading, ledger, wanted);
      values.values[parameter] = JSON.stringify(packed);
      capped ||= packed.some((row) => row.capped);
    }
    return { rows: sql ? await this.database.query<Row>(sql, values.values) : [], names: [...builder.names], capped };
  }

  private async anyCapped({ projectId, closed, propKeys }: Reading, names: string[]): Promise<boolean> {
    if (names.length === 0) return false;
    return (await this.database.query(ANY_CAPPED, [projectId, names, closed, propKeys])).length > 0;
  }
}
