import { Injectable, type OnModuleInit } from '@nestjs/common';
import { addDays, type Day, type ZonedProject } from '../day-close/calendar.js';
import { DayClose } from '../day-close/day-close.js';
import { ProjectDays } from '../day-close/project-days.js';
import { BackgroundJobs } from '../platform/background-jobs.js';
import { Clock } from '../platform/clock.js';
import { Database } from '../platform/database/database.js';
import { Settings } from '../platform/settings.js';
import { ProjectsService } from '../projects/projects.service.js';

const DAY_MS = 86_400_000;
const RUNS_AT_ONCE = 200;

// An undo is younger than the runs that it ended, so those go first and no run is left without its report.
const DELETE_RUNS = `
  DELETE FROM setup_run WHERE id IN (
    SELECT id FROM setup_run
    WHERE project_id = $1 AND created_at < $2 AND coalesce(last_change_at, created_at) < $2
    ORDER BY created_at, id LIMIT ${RUNS_AT_ONCE}
  ) RETURNING id`;

/** Deletes totals and runs past the age that the settings give. By default they give none. */
@Injectable()
export class Retention implements OnModuleInit {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly jobs: BackgroundJobs,
    private readonly projects: ProjectsService,
    private readonly days: ProjectDays,
    private readonly close: DayClose,
  ) {}

  onModuleInit(): void {
    const { keepTotalsDays, keepRunsDays } = this.settings;
    if (keepTotalsDays)
      this.forEachProject('delete old totals', (project) => this.deleteTotals(project, keepTotalsDays));
    if (keepRunsDays) this.forEachProject('delete old runs', (project) => this.deleteRuns(project, keepRunsDays));
  }

  private forEachProject(name: string, work: (project: ZonedProject) => Promise<void>): void {
    this.jobs.every(3600, name, async () => {
      for (const project of await this.database.query<ZonedProject>('SELECT id, timezone FROM project')) {
        await work(project);
      }
    });
  }

  private async deleteTotals(project: ZonedProject, keptDays: number): Promise<void> {
    const firstKept = addDays(await this.days.today(project), -keptDays);
    const key: [string, Day] = [project.id, firstKept];

    // First, so that a funnel reports the days as missing and never as zero.
    await this.projects.withLock(project.id, async () => {
      await this.database.query('DELETE FROM counted_definition WHERE project_id = $1 AND last_day < $2', key);
      await this.database.query(
        'UPDATE counted_definition SET first_day = $2 WHERE project_id = $1 AND first_day < $2',
        key,
      );
    });

    const old = await this.database.query<{ day: Day }>(
      `SELECT day FROM project_day WHERE project_id = $1 AND day < $2 AND state = 'closed' ORDER BY day`,
      key,
    );
    // One at a time, because events wait for the embedded database's only connection.
    for (const { day } of old) await this.close.erase(project.id, [day]);
  }

  private async deleteRuns({ id }: ZonedProject, keptDays: number): Promise<void> {
    const before = new Date(this.clock.now().getTime() - keptDays * DAY_MS);
    let deleted: unknown[];
    do {
      deleted = await this.projects.withLock(id, () => this.database.query(DELETE_RUNS, [id, before]));
    } while (deleted.length === RUNS_AT_ONCE);
  }
}
