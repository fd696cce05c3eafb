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
  projectId: string;
  state: 'open' | 'sealed' | 'importing' | 'closed';
  sealedAt: Date | null;
}

const LATEST_SINCE = prepared(`
  SELECT DISTINCT ON (project_id)
         project_id AS "projectId", day, state, salt, starts_at AS "startsAt", sealed_at AS "sealedAt"
  FROM project_day WHERE project_id = ANY($1::uuid[]) AND day >= $2 ORDER BY project_id, day DESC`);

// In order, so that replicas that open the same days cannot deadlock.
const OPEN = `
  INSERT INTO project_day (project_id, day, state, salt, starts_at)
  SELECT id, day, 'open', salt, starts_at
  FROM unnest($1::uuid[], $2::date[], $3::bytea[], $4::timestamptz[]) AS fresh (id, day, salt, starts_at)
  ORDER BY id ON CONFLICT DO NOTHING`;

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

function todayAfter(latest: DayRow | undefined, now: number, timezone: string): Day {
  const local = localDay(now, timezone);
  const earliest = latest && (latest.state === 'open' ? latest.day : addDays(latest.day, 1));
  return earliest && earliest > local ? earliest : local;
}

function newDay(day: Day, latest: DayRow | undefined, now: number, timezone: string): OpenDay {
  // After a move to a zone further west, the day starts before its midnight.
  const knownToRun = Math.max(now, latest?.sealedAt?.getTime() ?? 0);
  return { day, salt: randomBytes(32), startsAt: new Date(Math.min(startOfDay(day, timezone), knownToRun)) };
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
    const now = this.clock.now().getTime();
    return todayAfter((await this.latest([project], now)).get(project.id), now, project.timezone);
  }

  /** Each project's today by its id, opened unless it was open. Replicas that race agree on the first one's salt. */
  async open(projects: ZonedProject[]): Promise<Map<string, OpenDay>> {
    const now = this.clock.now().getTime();
    const latest = await this.latest(projects, now);
    const missing = projects.flatMap(({ id, timezone }) => {
      const day = todayAfter(latest.get(id), now, timezone);
      return latest.get(id)?.day === day ? [] : { id, ...newDay(day, latest.get(id), now, timezone) };
    });
    if (missing.length === 0) return latest;

    const columns = (['id', 'day', 'salt', 'startsAt'] as const).map((name) => missing.map((row) => row[name]));
    await this.database.query(OPEN, columns);
    return this.open(projects);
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

  /** By project id. Days that are over in every time zone say nothing about today, and are not read. */
  private async latest(projects: ZonedProject[], now: number): Promise<Map<string, DayRow>> {
    const since = addDays(localDay(now, 'UTC'), -1);
    const rows = await this.database.query<DayRow>(LATEST_SINCE, [projects.map(({ id }) => id), since]);
    return new Map(rows.map((row) => [row.projectId, row]));
  }
}
