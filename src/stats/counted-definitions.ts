import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import type { Day, DayRange, ZonedProject } from '../day-close/calendar.js';
import { ProjectDays } from '../day-close/project-days.js';
import { Clock } from '../platform/clock.js';
import { Database, prepared } from '../platform/database/database.js';

/** For so many days after its deletion or edit a definition is still counted, so that an undo loses none. */
export const RETIRED_DAYS = 30;

/** An unbroken run of days on which a definition is counted. `lastDay` is null while an item has the definition. */
export interface CountedSpan {
  firstDay: Day;
  lastDay: Day | null;
}

export interface Counted<Definition> {
  key: string;
  definition: Definition;
}

interface Turnover {
  /** The definitions that items were just given. */
  taken: unknown[];
  /** The keys of those that no item has any more. */
  gone: string[];
}

/** What counts are stored under. Build equal definitions with their fields in the same order. */
export const keyOf = (definition: unknown): string =>
  createHash('sha256').update(JSON.stringify(definition)).digest('base64url').slice(0, 22);

export const wasCounted = (spans: readonly CountedSpan[] | undefined, day: Day): boolean =>
  spans?.some(({ firstDay, lastDay }) => firstDay <= day && day <= (lastDay ?? day)) ?? false;

const OF_KIND = 'project_id = $1 AND kind = $2';

// Retires the keys in $6, and revives those in $3 that have missed no day. Returns those that have no span to go on.
const RETIRE_AND_REVIVE = prepared(`
  WITH changed AS (
    UPDATE counted_definition
    SET last_day = CASE WHEN last_day IS NULL THEN $4::date + ${RETIRED_DAYS} END,
        lived = lived + CASE WHEN last_day IS NULL THEN $5::timestamptz - changed_at ELSE '0' END,
        changed_at = $5
    WHERE ${OF_KIND} AND (
      last_day IS NULL AND key IN (SELECT unnest($6::text[]))
      OR last_day >= $4::date - 1 AND key IN (SELECT unnest($3::text[]))
    )
    RETURNING last_day
  )
  SELECT EXISTS (SELECT FROM changed WHERE last_day IS NOT NULL) AS retired, ARRAY(
    SELECT unnest($3::text[])
    EXCEPT SELECT key FROM counted_definition
    WHERE ${OF_KIND} AND key IN (SELECT unnest($3::text[])) AND (last_day IS NULL OR last_day >= $4::date - 1)
  ) AS fresh`);

const START = prepared(`
  INSERT INTO counted_definition (project_id, kind, key, definition, first_day, changed_at)
  SELECT $1, $2, key, definition, $4, $5 FROM jsonb_to_recordset($3) AS fresh (key text, definition jsonb)`);

// Those that were in use for longest stay, so that churn pushes out only churn.
const CAP_RETIRED = prepared(`
  WITH surplus AS (
    SELECT key, first_day FROM counted_definition WHERE ${OF_KIND} AND last_day >= $3
    ORDER BY date_trunc('hour', lived) DESC, first_day, lived DESC, changed_at DESC OFFSET $4
  ), never_counted AS (
    DELETE FROM counted_definition WHERE ${OF_KIND} AND first_day >= $3 AND (key, first_day) IN (TABLE surplus)
  )
  UPDATE counted_definition SET last_day = $3::date - 1
  WHERE ${OF_KIND} AND first_day < $3 AND (key, first_day) IN (TABLE surplus)`);

const SPANS = prepared(`
  SELECT key, first_day AS "firstDay", last_day AS "lastDay" FROM counted_definition
  WHERE ${OF_KIND} AND key = ANY($3) ORDER BY first_day`);

/**
 * Which definitions the close counts on which days. Counts belong to a resolved definition and not to an item, so equal
 * items share a history, an edit starts a new one, and an undo finds the old one again.
 */
@Injectable()
export class CountedDefinitions {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly days: ProjectDays,
  ) {}

  /**
   * Call it from `ItemKinds.onReconcile`. A new definition counts from today, the whole day included. At most
   * `mostRetired` retired ones go on counting.
   */
  async update(project: ZonedProject, kind: string, { taken, gone }: Turnover, mostRetired: number): Promise<void> {
    if (taken.length + gone.length === 0) return;
    const byKey = new Map(taken.map((definition) => [keyOf(definition), definition]));
    const today = await this.days.today(project);
    const run = <Row>(statement: typeof START, ...values: unknown[]): Promise<Row[]> =>
      this.database.query<Row>(statement, [project.id, kind, ...values]);

    const now = this.clock.now();
    const [outcome] = await run<{ retired: boolean; fresh: string[] }>(
      RETIRE_AND_REVIVE,
      [...byKey.keys()],
      today,
      now,
      gone,
    );
    const fresh = outcome?.fresh.map((key) => ({ key, definition: byKey.get(key) })) ?? [];
    if (fresh.length > 0) await run(START, JSON.stringify(fresh), today, now);
    if (outcome?.retired) await run(CAP_RETIRED, today, mostRetired);
  }

  /** What counts on any of the days, retired or not. A step of the close asks for its one day. */
  countedIn<Definition>(projectId: string, kind: string, { from, to }: DayRange): Promise<Counted<Definition>[]> {
    return this.database.query(
      `SELECT DISTINCT ON (key) key, definition FROM counted_definition
       WHERE ${OF_KIND} AND first_day <= $4 AND (last_day IS NULL OR last_day >= $3)`,
      [projectId, kind, from, to],
    );
  }

  /** By key, oldest first. Days without traffic are counted too, and a retired span may end in the future. */
  async spans(projectId: string, kind: string, keys: string[]): Promise<Map<string, CountedSpan[]>> {
    const spans = new Map<string, CountedSpan[]>(keys.map((key) => [key, []]));
    const rows = await this.database.query<CountedSpan & { key: string }>(SPANS, [projectId, kind, keys]);
    for (const { key, ...span } of rows) spans.get(key)?.push(span);
    return spans;
  }
}
