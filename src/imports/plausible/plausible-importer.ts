import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import type { CoveredTotals } from '../../day-close/coverage.js';
import { DayClose } from '../../day-close/day-close.js';
import { SqlValues } from '../../day-close/sql-values.js';
import { Database, prepared } from '../../platform/database/database.js';
import {
  type Breakdown,
  type Column,
  findBreakdown,
  isAttribute,
  isFixedPerVisitor,
  nameOf,
} from '../../stats/totals/breakdowns.js';
import type { Measure } from '../../stats/totals/measures.js';
import { packSql, sqlList, sumsOf } from '../../stats/totals/packing-sql.js';
import type { Table } from '../files/table.js';
import { ImportedDays } from '../imported-days.js';
import type { Importer, ImportScope, Staging } from '../importer.js';
import { batchSql, RowBatch, type StagedRow } from './row-batch.js';
import { LINE_TYPES, PlausibleReader } from './plausible-reader.js';
import { type Report, reportOf } from './reports.js';

const STAGE = prepared(
  `INSERT INTO staged_total (project_id, ${sqlList(Object.keys(LINE_TYPES))}) SELECT * FROM ${batchSql(LINE_TYPES)}`,
);
const OF_THE_DAY = 'staged_total WHERE project_id = $1 AND day = $2';

/** One breakdown of a day, and the staged rows that it sums. */
interface Sum {
  report: Report;
  columns: Column[];
  measures: Measure[];
  rows: string;
}

/** A report that comes in several files has what all of them have. */
function reportsIn(tables: Table[]): Report[] {
  const byName = new Map<string, Report>();
  for (const report of tables.map(reportOf)) {
    const { breakdowns, measures } = byName.get(report.name) ?? report;
    byName.set(report.name, {
      ...report,
      breakdowns: breakdowns.filter((one) => report.breakdowns.some((other) => other.join() === one.join())),
      measures: Object.fromEntries(Object.entries(measures).filter(([column]) => column in report.measures)),
    });
  }
  return [...byName.values()];
}

function sumsIn(reports: Report[]): Sum[] {
  const hasEvents = reports.some(({ measures }) => 'events' in measures);
  return reports.flatMap((report) =>
    report.breakdowns.map((columns) => {
      const measures = [...new Set(Object.values(report.measures))];
      const rows = `(SELECT * FROM staged WHERE report = '${report.name}') own`;
      if (report.name !== 'visitors' || !hasEvents) return { report, columns, measures, rows };
      const events = `(SELECT coalesce(sum(events), 0) FROM staged) AS events`;
      const withEvents = `(SELECT ${sqlList('day', measures, events)} FROM ${rows}) with_events`;
      return { report, columns, measures: [...measures, 'events'], rows: withEvents };
    }),
  );
}

/** What may count someone twice once several rows are one. A visit has one source, and a visitor one country. */
function overlapping({ columns }: Sum): Measure[] {
  if (columns.length > 0 && columns.every(isFixedPerVisitor)) return [];
  return columns.length > 0 && columns.every(isAttribute) ? ['visitors'] : ['visitors', 'visits'];
}

/** Plausible has no events to close, so its totals are packed as the close would have left them. */
@Injectable()
export class PlausibleImporter implements Importer<StagedRow> {
  readonly stagingTable = 'staged_total';

  constructor(
    private readonly database: Database,
    private readonly days: ImportedDays,
    close: DayClose,
  ) {
    close.eraseWithDays(this.stagingTable);
  }

  reader(scope: ImportScope, tables: Table[]): PlausibleReader {
    return new PlausibleReader(scope, tables);
  }

  staging(projectId: string): Staging<StagedRow> {
    const batch = new RowBatch(projectId);
    return {
      add: (rows) => batch.add(rows),
      store: async () => void (await this.database.query(STAGE, batch.parameters())),
    };
  }

  sumUp(scope: ImportScope, tables: Table[], day: Day): Promise<void> {
    return this.days.holding(scope, [day], async () => {
      const sums = sumsIn(reportsIn(tables)).filter(({ measures }) => measures.length > 0);
      const mostRows = await this.pack(scope, day, sums);
      const totals = sums.flatMap((sum, index): CoveredTotals[] => {
        const { report, columns, measures } = sum;
        // A day without custom events has no row for them. Every other report has rows on a day with traffic.
        if (!mostRows[index] && report.scope !== 'custom') return [];
        const upperBounds = (mostRows[index] ?? 0) > 1 ? overlapping(sum) : undefined;
        return [{ scope: report.scope, columns, measures, upperBounds }];
      });
      await this.days.cover(scope, day, { source: 'Plausible', hasEvents: false, totals });
    });
  }

  /** Returns for each sum the most rows that went into one of its cells. */
  private async pack({ site }: ImportScope, day: Day, sums: Sum[]): Promise<(number | null)[]> {
    const projectId = site.settings.id;
    const values = new SqlValues();
    values.values.push(projectId, day);
    const parts = sums.flatMap(({ report, columns, measures, rows }, index) => {
      const name = nameOf(findBreakdown(report.scope, columns) as Breakdown, 'counts');
      const cells = `SELECT ${sqlList(`day, ''::text AS subject, count(*) AS merged`, columns, sumsOf(measures))}
                     FROM ${rows} GROUP BY ${sqlList('day', columns)}`;
      const insert = packSql({ projectId, name, keys: columns, measures }, `TABLE cells_${index}`, values);
      return [`cells_${index} AS (${cells})`, `insert_${index} AS (${insert})`];
    });
    const [result] = await this.database.query<{ mostRows: (number | null)[] }>(
      `WITH ${sqlList(`staged AS (SELECT * FROM ${OF_THE_DAY})`, parts)}
       SELECT ARRAY[${sqlList(sums.map((_, index) => `(SELECT max(merged) FROM cells_${index})`))}]::int[] AS "mostRows"`,
      values.values,
    );
    return result?.mostRows ?? [];
  }
}
