import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { BackgroundJobs } from '../platform/background-jobs.js';
import { Clock } from '../platform/clock.js';
import { Database, prepared } from '../platform/database/database.js';
import { ProjectsService } from '../projects/projects.service.js';
import { type Day, localDay, type ProjectDay } from './calendar.js';
import type { CloseStep } from './close-step.js';
import { ProjectDays } from './project-days.js';
import { OpenTraffic } from './traffic/open-traffic.js';
import type { DayPart, Traffic } from './traffic/traffic.js';

const THE_DAY = 'project_id = $1 AND day = $2';
const IS_SEALED = `${THE_DAY} AND state = 'sealed'`;
const CLAIM = prepared(`
  UPDATE project_day SET done_steps = done_steps || $3::text WHERE ${IS_SEALED} AND $3 <> ALL(done_steps) RETURNING 1`);

/** Where a closing day's events come from, and how the work on them is committed. */
interface Closing {
  day: ProjectDay;
  parts: number;
  read(part: DayPart): Promise<Traffic>;
  /** Runs a step's `work` in a transaction, unless it is known to be done. */
  commit(name: string, work: () => Promise<void>): Promise<void>;
}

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
  private readonly steps: CloseStep[] = [];
  private readonly otherTables: string[] = [];

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly jobs: BackgroundJobs,
    private readonly projects: ProjectsService,
    private readonly days: ProjectDays,
    private readonly traffic: OpenTraffic,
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
             d.state = 'sealed' OR d.day < (SELECT max(day) FROM project_day WHERE project_id = d.project_id) AS superseded
      FROM project_day d JOIN project p ON p.id = d.project_id
      WHERE d.state IN ('open', 'sealed') ORDER BY d.day`);
    this.traffic.keepOnly(unclosed);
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
    const parts = await this.settleParts({ projectId, day });
    try {
      await this.runSteps({
        day: { projectId, day },
        parts,
        read: (part) => this.planned(() => this.traffic.read(part, parts)),
        commit: (name, work) => this.runOnce({ projectId, day }, name, work),
      });
    } finally {
      this.traffic.forget({ projectId, day });
    }
    await this.publish(projectId, day);
  }

  /** Writes all that is kept of a day. Reports see none of it until the day is published. */
  async runSteps(closing: Closing): Promise<void> {
    for (let part = 0; part < closing.parts; part++) {
      const traffic = await closing.read({ ...closing.day, part });
      for (const step of this.steps.filter((step) => 'count' in step)) {
        await closing.commit(`${step.name} ${part}`, async () => void (await step.count?.(traffic)));
      }
    }
    for (const step of this.steps.filter((step) => 'finish' in step)) {
      await closing.commit(step.name, () => this.planned(async () => void (await step.finish?.(closing.day))));
    }
  }

  /** Removes days whole, with all that any step kept of them. */
  erase(projectId: string, days: Day[]): Promise<void> {
    return this.eraseFrom(['project_day', 'open_event', ...this.otherTables, ...this.tablesOfSteps], projectId, days);
  }

  /** Takes `runSteps` back. */
  eraseTotals(projectId: string, days: Day[]): Promise<void> {
    return this.eraseFrom(this.tablesOfSteps, projectId, days);
  }

  eraseFrom(tables: string[], projectId: string, days: Day[]): Promise<void> {
    return this.database.transaction(async () => {
      for (const table of new Set(tables)) {
        await this.database.query(`DELETE FROM ${table} WHERE project_id = $1 AND day = ANY($2)`, [projectId, days]);
      }
    });
  }

  private get tablesOfSteps(): string[] {
    return this.steps.flatMap((step) => step.tables);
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

  private planned<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.database.transaction(async () => {
      await this.days.planForScans();
      return work();
    });
  }

  /** The first attempt decides, so that a close that goes on with other settings divides the day alike. */
  private settleParts({ projectId, day }: ProjectDay): Promise<number> {
    return this.database.transaction(async () => {
      const [settled] = await this.database.query<{ parts: number }>(
        `UPDATE project_day SET parts = coalesce(parts, $3) WHERE ${IS_SEALED} RETURNING parts`,
        [projectId, day, this.traffic.partsFor(await this.traffic.count({ projectId, day }))],
      );
      return settled?.parts ?? 0;
    });
  }

  /** The update locks the day, so a second replica waits and then finds the work done. */
  private runOnce({ projectId, day }: ProjectDay, name: string, work: () => Promise<void>): Promise<void> {
    return this.database.transaction(async () => {
      const claimed = await this.database.query(CLAIM, [projectId, day, name]);
      if (claimed.length > 0) await work();
    });
  }

  private publish(projectId: string, day: Day): Promise<void> {
    return this.database.transaction(async () => {
      const key = [projectId, day];
      await this.database.query(`UPDATE project_day SET state = 'closed', done_steps = '{}' WHERE ${THE_DAY}`, key);
      await this.database.query(`DELETE FROM open_event WHERE ${THE_DAY}`, key);
    });
  }

  private async eraseOrphans(): Promise<void> {
    // Not a join, as the days may be on other machines. Read in this order, a new project is never taken for gone.
    const withDays = await this.database.query<{ projectId: string; days: Day[] }>(
      'SELECT project_id AS "projectId", array_agg(day::text) AS days FROM project_day GROUP BY 1',
    );
    const projects = new Set((await this.database.query<{ id: string }>('SELECT id FROM project')).map(({ id }) => id));
    for (const { projectId, days } of withDays) if (!projects.has(projectId)) await this.erase(projectId, days);
  }
}
