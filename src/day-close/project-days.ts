import { Injectable } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import { Clock } from '../platform/clock.js';
import { Database, prepared } from '../platform/database/database.js';
import { addDays, type Day, type DayRange, localDay, startOfDay, type ZonedProject } from './calendar.js';
import type { CoveredDays } from './coverage.js';
import { type RangeDto, resolveRange } from './range.dto.js';

/** The day that takes a project's events. */
export interface OpenDay {
  day: Day;
  salt: Buffer;
  /** No event of the day is dated before this. */
  startsAt: Date;
}

/** A range's days with traffic, by where their figures are. */
export interface ReportDays extends DayRange {
  today: Day;
  /** Read these from totals, and only these: a close that is under way has written part of its day's. */
  closed: Day[];
  /** Count these from events, with `OpenTraffic`. A past day stays among them until its close is published. */
  open: Day[];
  /** Those of the closed days that were imported, by what they answer. */
  imported: CoveredDays[];
}

interface DayRow extends OpenDay {
  state: 'open' | 'sealed' | 'importing' | 'closed';
  sealedAt: Date | null;
}

const LATEST = prepared(`
  SELECT day, state, salt, starts_at AS "startsAt", sealed_at AS "sealedAt"
  FROM project_day WHERE project_id = $1 ORDER BY day DESC LIMIT 1`);

const DAYS_IN_RANGE = prepared(`
  SELECT coalesce(array_agg(day::text ORDER BY day) FILTER (WHERE state = 'closed'), '{}') AS closed,
         coalesce(array_agg(day::text ORDER BY day) FILTER (WHERE state IN ('open', 'sealed')), '{}') AS open,
         (SELECT coalesce(json_agg(alike), '[]') FROM (
            SELECT coverage, array_agg(day) AS days FROM project_day
            WHERE project_id = $1 AND day BETWEEN $2 AND $3 AND state = 'closed' AND coverage IS NOT NULL GROUP BY 1
          ) alike) AS imported
  FROM project_day WHERE project_id = $1 AND day BETWEEN $2 AND $3`);

// The planner has no statistics on a young day. It takes it for one row, and would join it with itself row by row.
const PLAN_FOR_SCANS = `
  SET LOCAL enable_nestloop = off; SET LOCAL enable_mergejoin = off; SET LOCAL jit = off; SET LOCAL work_mem = '64MB'`;

function todayAfter(latest: DayRow | undefined, now: Date, timezone: string): Day {
  const local = localDay(now.getTime(), timezone);
  const earliest = latest && (latest.state === 'open' ? latest.day : addDays(latest.day, 1));
  return earliest && earliest > local ? earliest : local;
}

/** Which day a project is in, and which of its days are closed. */
@Injectable()
export class ProjectDays {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** The local day, except that it never goes back, whatever happens to the clock or the time zone. */
  async today(project: ZonedProject): Promise<Day> {
    return todayAfter(await this.latest(project), this.clock.now(), project.timezone);
  }

  /** Opens today, unless it is open. Replicas that race agree on the first one's salt. */
  async open(project: ZonedProject): Promise<OpenDay> {
    const now = this.clock.now();
    const latest = await this.latest(project);
    const day = todayAfter(latest, now, project.timezone);
    if (latest?.day === day) return latest;

    // After a move to a zone further west, the day starts before its midnight.
    const knownToRun = Math.max(now.getTime(), latest?.sealedAt?.getTime() ?? 0);
    const startsAt = new Date(Math.min(startOfDay(day, project.timezone), knownToRun));
    await this.database.query(
      `INSERT INTO project_day (project_id, day, state, salt, starts_at) VALUES ($1, $2, 'open', $3, $4)
       ON CONFLICT DO NOTHING`,
      [project.id, day, randomBytes(32), startsAt],
    );
    return this.open(project);
  }

  /**
   * How every report reads. `work` sees one snapshot, so each day is either closed or open for all of its statements,
   * even if a close is published meanwhile. Calls may be nested.
   */
  read<Result>(project: ZonedProject, range: RangeDto, work: (days: ReportDays) => Promise<Result>): Promise<Result> {
    return this.database.snapshot(async () => {
      const today = await this.today(project);
      await this.planForScans();
      return work(await this.within(project, resolveRange(range, today), today));
    });
  }

  /** Another range, for use inside `read`. */
  async within(project: ZonedProject, { from, to }: DayRange, today: Day): Promise<ReportDays> {
    const [days] = await this.database.query<ReportDays>(DAYS_IN_RANGE, [project.id, from, to]);
    return { ...(days as ReportDays), from, to, today };
  }

  /** Suits the rest of the transaction to statements over whole days. */
  async planForScans(): Promise<void> {
    await this.database.query(PLAN_FOR_SCANS);
  }

  private async latest(project: ZonedProject): Promise<DayRow | undefined> {
    return (await this.database.query<DayRow>(LATEST, [project.id]))[0];
  }
}
