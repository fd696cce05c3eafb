import { Injectable } from '@nestjs/common';
import type { Day } from '../day-close/calendar.js';
import type { Coverage } from '../day-close/coverage.js';
import { DayClose } from '../day-close/day-close.js';
import { Database } from '../platform/database/database.js';
import { ImportGone } from './import-error.js';
import type { ImportScope } from './importer.js';

const OF_IMPORT = 'project_id = $1 AND import_id = $2';
const keyOf = ({ site, importId }: ImportScope): string[] => [site.settings.id, importId];

/**
 * The days of `project_day` that belong to imports. While one is `importing`, reports and the nightly close pass it by,
 * and no live event can open it.
 */
@Injectable()
export class ImportedDays {
  constructor(
    private readonly database: Database,
    private readonly close: DayClose,
  ) {}

  /** The days on which the project has data, live or imported. */
  async withData(projectId: string): Promise<Set<Day>> {
    const rows = await this.database.query<{ day: Day }>('SELECT day FROM project_day WHERE project_id = $1', [
      projectId,
    ]);
    return new Set(rows.map(({ day }) => day));
  }

  /** False if one of the days got data since `withData` was asked. */
  async claim(scope: ImportScope, days: Day[]): Promise<boolean> {
    const claimed = await this.database.query(
      `INSERT INTO project_day (project_id, import_id, day, state, starts_at)
       SELECT $1, $2, day, 'importing', day FROM unnest($3::date[]) AS day ON CONFLICT DO NOTHING RETURNING 1`,
      [...keyOf(scope), days],
    );
    return claimed.length === days.length;
  }

  /** Erasing waits for `work`, and `work` does not start after it. So nothing is written that no day accounts for. */
  holding(scope: ImportScope, days: Day[], work: () => Promise<void>): Promise<void> {
    return this.database.transaction(async () => {
      const held = await this.database.query(
        `SELECT FROM project_day WHERE ${OF_IMPORT} AND day = ANY($3) ORDER BY day FOR KEY SHARE`,
        [...keyOf(scope), days],
      );
      if (held.length < days.length) throw new ImportGone();
      await work();
    });
  }

  async cover(scope: ImportScope, day: Day, coverage: Coverage): Promise<void> {
    const covered = await this.database.query(
      `UPDATE project_day SET coverage = $4 WHERE ${OF_IMPORT} AND day = $3 RETURNING 1`,
      [...keyOf(scope), day, JSON.stringify(coverage)],
    );
    if (covered.length === 0) throw new ImportGone();
  }

  /** Takes back what summing up the days has written. */
  discardTotals(scope: ImportScope, days: Day[]): Promise<void> {
    return this.holding(scope, days, () => this.close.eraseTotals(scope.site.settings.id, days));
  }

  /** Shows all of them to reports, and deletes their staged rows. Call it in a transaction. */
  async publish(scope: ImportScope, stagingTable: string): Promise<void> {
    const rows = await this.database.query<{ day: Day }>(
      `UPDATE project_day SET state = 'closed' WHERE ${OF_IMPORT} RETURNING day`,
      keyOf(scope),
    );
    await this.close.eraseFrom(
      [stagingTable],
      scope.site.settings.id,
      rows.map(({ day }) => day),
    );
  }

  /** Removes all that the import wrote, published or not. Call it in a transaction. */
  async erase(projectId: string, importId: string): Promise<void> {
    const rows = await this.database.query<{ day: Day }>(
      `SELECT day FROM project_day WHERE ${OF_IMPORT} ORDER BY day FOR UPDATE`,
      [projectId, importId],
    );
    const days = rows.map(({ day }) => day);
    if (days.length > 0) await this.close.erase(projectId, days);
  }
}
