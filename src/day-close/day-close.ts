import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { BackgroundJobs } from '../platform/background-jobs.js';
import { Clock } from '../platform/clock.js';
import { Database } from '../platform/database/database.js';
import { ProjectsService } from '../projects/projects.service.js';
import { type Day, localDay } from './calendar.js';
import type { CloseStep, ClosingDay } from './close-step.js';
import { ProjectDays } from './project-days.js';
import { SqlValues } from './sql-values.js';
import { trafficSql, VISIT_ATTRIBUTES, VISIT_COLUMNS } from './traffic-sql.js';

const TRAIL_TABLES = ['open_event', 'sealed_visit'];
const THE_DAY = 'project_id = $1 AND day = $2';

const closing = (projectId: string, day: Day): ClosingDay => ({ projectId, day, days: [day], sealed: true });

interface UnclosedDay {
  projectId: string;
  day: Day;
  timezone: string;
  superseded: boolean;
}

/** Turns each finished day into totals, and then deletes its events. */
@Injectable()
export class DayClose implements OnApplicationBootstrap {
  private readonly logger = new Logger(DayClose.name);
  private readonly steps: CloseStep[] = [{ name: 'visits', tables: [], run: (day) => this.storeVisits(day) }];
  private readonly otherTables: string[] = [];

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly jobs: BackgroundJobs,
    private readonly projects: ProjectsService,
    private readonly days: ProjectDays,
  ) {}

  /** Steps run in the order of their registration. */
  register(...steps: CloseStep[]): void {
    this.steps.push(...steps);
  }

  /** For a table with `project_id` and `day` that no step writes. */
  eraseWithDays(table: string): void {
    this.otherTables.push(table);
  }

  async onApplicationBootstrap(): Promise<void> {
    this.jobs.every(30, 'close finished days', () => this.closeOverdue());
    this.jobs.every(300, 'erase the days of deleted projects', () => this.eraseOrphans());
    await this.closeOverdue();
  }

  /** A day that fails stays readable from its events, is tried again, and holds up no other. */
  async closeOverdue(): Promise<void> {
    const unclosed = await this.database.query<UnclosedDay>(`
      SELECT d.project_id AS "projectId", d.day, p.timezone,
             d.state = 'sealed' OR d.day < (SELECT max(day) FROM project_day WHERE project_id = p.id) AS superseded
      FROM project_day d JOIN project p ON p.id = d.project_id
      WHERE d.state IN ('open', 'sealed') ORDER BY d.day`);
    const now = this.clock.now().getTime();
    for (const { projectId, day, timezone, superseded } of unclosed) {
      if (!superseded && day >= localDay(now, timezone)) continue;
      await this.close(projectId, day).catch((error: Error) =>
        this.logger.error(`Closing ${day} of project ${projectId} failed and will be tried again`, error.stack),
      );
    }
  }

  /** Safe to call again after a crash, and from several replicas at once. */
  async close(projectId: string, day: Day): Promise<void> {
    await this.seal(projectId, day);
    for (const step of this.steps) await this.runOnce(step, closing(projectId, day));
    await this.publish(projectId, day);
  }

  /** The same for a day that is `importing`, except that it stays unseen: its import publishes all its days at once. */
  async closeImported(projectId: string, day: Day, importId: string): Promise<void> {
    const last = { name: 'delete trails', tables: [], run: () => this.deleteTrails(projectId, day) };
    for (const step of [...this.steps, last]) await this.runOnce(step, closing(projectId, day), importId);
  }

  /** Removes days whole, with all that any step kept of them. */
  erase(projectId: string, days: Day[]): Promise<void> {
    const ofSteps = this.steps.flatMap((step) => step.tables);
    const tables = new Set(['project_day', ...TRAIL_TABLES, ...this.otherTables, ...ofSteps]);
    return this.database.transaction(async () => {
      for (const table of tables) {
        await this.database.query(`DELETE FROM ${table} WHERE project_id = $1 AND day = ANY($2)`, [projectId, days]);
      }
    });
  }

  /** Under the project's lock, so that a rule or funnel that counts from this day is committed before the steps run. */
  private async seal(projectId: string, day: Day): Promise<void> {
    await this.projects.withLock(projectId, () =>
      this.database.query(
        `UPDATE project_day SET state = 'sealed', salt = NULL, sealed_at = $3 WHERE ${THE_DAY} AND state = 'open'`,
        [projectId, day, this.clock.now()],
      ),
    );
  }

  /** The update locks the day, so a second replica waits and then finds the step done. */
  private runOnce(step: CloseStep, day: ClosingDay, importId?: string): Promise<void> {
    return this.database.transaction(async () => {
      const claimed = await this.database.query(
        `UPDATE project_day SET done_steps = done_steps || $3::text
         WHERE ${THE_DAY} AND (state = 'sealed' OR import_id = $4) AND $3 <> ALL(done_steps) RETURNING 1`,
        [day.projectId, day.day, step.name, importId],
      );
      if (claimed.length === 0) return;
      await this.days.planForScans();
      await step.run(day);
    });
  }

  private async storeVisits(day: ClosingDay): Promise<void> {
    const values = new SqlValues();
    const columns = `${VISIT_COLUMNS}, ${VISIT_ATTRIBUTES.join(', ')}`;
    await this.database.query(
      `INSERT INTO sealed_visit (project_id, ${columns})
       WITH ${trafficSql({ ...day, sealed: false }, values, VISIT_ATTRIBUTES)}
       SELECT ${values.add(day.projectId, 'uuid')}, ${columns} FROM visit`,
      values.values,
    );
  }

  private publish(projectId: string, day: Day): Promise<void> {
    return this.database.transaction(async () => {
      const key = [projectId, day];
      await this.database.query(`UPDATE project_day SET state = 'closed', done_steps = '{}' WHERE ${THE_DAY}`, key);
      await this.deleteTrails(projectId, day);
    });
  }

  private async deleteTrails(projectId: string, day: Day): Promise<void> {
    for (const table of TRAIL_TABLES)
      await this.database.query(`DELETE FROM ${table} WHERE ${THE_DAY}`, [projectId, day]);
  }

  private async eraseOrphans(): Promise<void> {
    const orphans = await this.database.query<{ projectId: string; days: Day[] }>(`
      SELECT project_id AS "projectId", array_agg(day::text) AS days FROM project_day d
      WHERE NOT EXISTS (SELECT FROM project p WHERE p.id = d.project_id) GROUP BY 1`);
    for (const { projectId, days } of orphans) await this.erase(projectId, days);
  }
}
