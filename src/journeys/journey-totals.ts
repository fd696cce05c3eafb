import { Injectable } from '@nestjs/common';
import type { ClosingDay } from '../day-close/close-step.js';
import { DayClose } from '../day-close/day-close.js';
import { SqlValues } from '../day-close/sql-values.js';
import { trafficSql } from '../day-close/traffic-sql.js';
import { Database } from '../platform/database/database.js';
import { RulesService } from '../rules/rules.service.js';
import { conditionsSql } from '../stats/conditions-sql.js';
import { CountedRules, ruleKey } from '../stats/totals/counted-rules.js';
import { STEP_COLUMNS, STEP_DETAILS, TAKEN_SQL, walksSql, windowColumns, windowSql } from './walks-sql.js';

// A row of `journey_total` packs one day's windows of one shelf. A report reads only the shelves of its point.
// Besides those below, each rule that the close counts has one under its key: the windows at a visit's first match.

/** The windows from each visit's first step. */
export const BEGINNINGS = 'beginnings';

/** The windows at the first time that a visit took the step `s`. Steps share shelves, as most have few windows. */
export const STEP_SHELF_SQL = `s.type || ' ' || s.id % 32`;

/** Begins the `type` of the step that stands for the rarest of a type, on a day with more than are kept. */
export const RARE = 'rare ';
const MOST_STEPS_OF_A_TYPE = 50_000;

/** Keeps the statement within the database's limit on parameters. Younger and retired rules are read by element. */
const MOST_RULE_SHELVES = 1000;

const KEPT_SQL = `
  WITH ranked AS (
    SELECT *, row_number() OVER (PARTITION BY type ORDER BY cardinality(positions) DESC) > ${MOST_STEPS_OF_A_TYPE} AS is_rare
    FROM (${TAKEN_SQL}) taken
  )
  SELECT ${STEP_COLUMNS}, visitors, positions FROM ranked WHERE NOT is_rare
  UNION ALL
  SELECT '${RARE}' || type, ${STEP_DETAILS.map(() => 'NULL').join(', ')}, array_agg(visitor), array_agg(position)
  FROM (SELECT type, unnest(visitors) AS visitor, unnest(positions) AS position FROM ranked WHERE is_rare) rare
  GROUP BY type`;

/** Reports skip the steps whose days miss their range. `last_day` runs ahead, so that a close need not rewrite them all. */
const DAYS_AHEAD = 30;

const FINGERPRINT_SQL = `sha256(convert_to(ROW(${STEP_COLUMNS})::text, 'UTF8'))`;

/** Keeps a closing day's journeys as windows of steps, with nothing about who took them. */
@Injectable()
export class JourneyTotals {
  constructor(
    private readonly database: Database,
    private readonly rules: RulesService,
    private readonly countedRules: CountedRules,
    close: DayClose,
  ) {
    close.register({
      name: 'journeys',
      tables: ['journey_total'],
      // Steps are numbered without gaps, so two days of a project must take turns.
      run: (day) => this.database.locked(`journey steps ${day.projectId}`, () => this.store(day)),
    });
  }

  private async store(closing: ClosingDay): Promise<void> {
    const values = new SqlValues();
    const [project, day] = [values.add(closing.projectId, 'uuid'), values.add(closing.day, 'date')];
    const existing = await this.rules.all(closing.projectId);
    const due = await this.countedRules.dueOn(closing.projectId, closing.day);
    const rules = new Map([...existing, ...due].map((rule) => [ruleKey(rule.conditions), rule]));
    const ruleShelves = [...rules]
      .slice(0, MOST_RULE_SHELVES)
      .map(
        ([shelf, { conditions }]) =>
          `CASE WHEN ${conditionsSql(conditions, 's', values)} THEN ${values.add(shelf)} END`,
      );
    const columns = windowColumns();

    await this.database.query(
      `WITH ${trafficSql(closing, values)},
       known AS (
         SELECT id, fingerprint, ${day} BETWEEN first_day AND last_day AS is_covered
         FROM journey_step WHERE project_id = ${project}
       ), taken AS (
         SELECT t.*, is_covered, coalesce(
           known.id, (SELECT coalesce(max(id), 0) FROM known) + row_number() OVER (PARTITION BY known.id IS NULL)
         )::int AS id
         FROM (SELECT *, ${FINGERPRINT_SQL} AS fingerprint FROM (${KEPT_SQL}) t) t LEFT JOIN known USING (fingerprint)
       ), remembered AS (
         INSERT INTO journey_step AS step (project_id, id, first_day, last_day, fingerprint, ${STEP_COLUMNS})
         SELECT ${project}, id, ${day}, ${day} + ${DAYS_AHEAD}, fingerprint, ${STEP_COLUMNS} FROM taken
         WHERE is_covered IS NOT TRUE
         ON CONFLICT (project_id, id) DO UPDATE
         SET first_day = least(step.first_day, ${day}), last_day = greatest(step.last_day, excluded.last_day)
       ), walk AS (
         SELECT row_number() OVER () AS number, * FROM (${walksSql('taken')}) walks
       ), move AS (
         SELECT number, unnest(steps) AS id, generate_subscripts(steps, 1) AS at FROM walk
       ), rule_step AS MATERIALIZED (
         SELECT id, unnest(array_remove(ARRAY[${ruleShelves.join(', ')}]::text[], NULL)) AS shelf
         FROM taken s WHERE type = 'click'
       ), point AS (
         SELECT number, ${STEP_SHELF_SQL} AS shelf, at
         FROM (SELECT number, id, min(at) AS at FROM move GROUP BY number, id) firsts JOIN taken s USING (id)
         UNION ALL
         SELECT number, shelf, min(at) FROM move JOIN rule_step USING (id) GROUP BY number, shelf
       ), windows AS (
         SELECT direction, shelf, ${windowSql('direction')}, sum(visits)::int AS visits FROM (
           SELECT unnest('{1,-1}'::int[]) AS direction, shelf, at, steps, visits FROM point JOIN walk USING (number)
           UNION ALL
           SELECT 1, '${BEGINNINGS}', 1, steps, visits FROM walk
         ) each_way
         GROUP BY direction, shelf, ${columns.join(', ')}
         ORDER BY ${columns.join(', ')}
       )
       INSERT INTO journey_total (project_id, day, direction, shelf, ${columns.join(', ')}, visits)
       SELECT ${project}, ${day}, direction, shelf, ${columns.map((column) => `array_agg(${column})`).join(', ')},
              array_agg(visits)
       FROM windows GROUP BY direction, shelf`,
      values.values,
    );
  }
}
