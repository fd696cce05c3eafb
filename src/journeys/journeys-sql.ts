import type { ReportDays } from '../day-close/project-days.js';
import type { SqlValues } from '../day-close/sql-values.js';
import { trafficSql } from '../day-close/traffic-sql.js';
import type { RuleState } from '../rules/rule.kind.js';
import { conditionsSql } from '../stats/conditions-sql.js';
import { ruleKey } from '../stats/totals/counted-rules.js';
import { OTHER } from '../stats/totals/value-cap.js';
import { BEGINNINGS, RARE, STEP_SHELF_SQL } from './journey-totals.js';
import { isPointSql, type Point } from './points.js';
import { type Direction, STEP_COLUMNS, TAKEN_SQL, walksSql, windowColumns, windowSql } from './walks-sql.js';

export interface JourneysRequest {
  projectId: string;
  days: ReportDays;
  /** Oldest first. */
  rules: RuleState[];
  /** Without it, journeys start where visits do. */
  point?: Point;
  direction: Direction;
  length: number;
  limit: number;
}

/** One `label` for all `ids` that read the same. A rule's `name` is its id, so that equal names stay apart. */
function namedStepsSql(steps: string, rules: RuleState[], values: SqlValues): string {
  const tests = rules.map(
    ({ id, conditions }) => `WHEN ${conditionsSql(conditions, 's', values)} THEN ${values.add(id)}`,
  );
  return `
    SELECT type, name, array_agg(id) AS ids, row_number() OVER (ORDER BY name COLLATE "C", type)::int AS label FROM (
      SELECT id, coalesce(rule, CASE type WHEN 'pageview' THEN path WHEN 'custom' THEN event END,
                          nullif(text, ''), track, element_id, href, tag, '${OTHER}') AS name,
             CASE WHEN rule IS NOT NULL THEN 'rule' WHEN type IN ('pageview', '${RARE}pageview') THEN 'page'
                  WHEN type IN ('custom', '${RARE}custom') THEN 'event' ELSE 'click' END AS type
      FROM (
        SELECT id, type, path, event, text, track, element_id, href, tag,
               CASE WHEN type <> 'click' THEN NULL::text ${tests.join(' ')} END AS rule
        FROM ${steps} s OFFSET 0
      ) s
    ) named GROUP BY type, name`;
}

const closedTotalsSql = ({ projectId, days, direction }: JourneysRequest, values: SqlValues): string => `
  journey_total WHERE project_id = ${values.add(projectId, 'uuid')} AND direction = ${direction}
  AND day = ANY(${values.add(days.closed, 'date[]')})`;

/** `is_by_element` marks windows that stand in for those of a rule which did not exist at the day's close. */
function closedWindowsSql(request: JourneysRequest, values: SqlValues): string {
  const { point, length } = request;
  const unpacked = [...windowColumns(length), 'visits'].map((column) => `unnest(${column}) AS ${column}`).join(', ');
  const totals = closedTotalsSql(request, values);
  if (!point) return `SELECT ${unpacked}, false AS is_by_element FROM ${totals} AND shelf = '${BEGINNINGS}'`;

  const ofRule = point.type === 'click' && `${totals} AND shelf = ${values.add(ruleKey(point.conditions))}`;
  return `
    SELECT *, ${point.type === 'click'} AS is_by_element FROM (
      SELECT ${unpacked} FROM ${totals} AND shelf = ANY(ARRAY(SELECT DISTINCT ${STEP_SHELF_SQL} FROM point s))
      ${ofRule ? `AND day <> ALL(ARRAY(SELECT day FROM ${ofRule}))` : ''}
    ) shelved WHERE step1 IN (SELECT id FROM point)
    ${ofRule ? `UNION ALL SELECT ${unpacked}, false FROM ${ofRule}` : ''}`;
}

function openWindowsSql({ point, direction, length }: JourneysRequest): string {
  // In a filter, the point's steps are hashed once. As a join they might be read again for every walk.
  const firstAtPoint = `(
    SELECT min(at) FILTER (WHERE steps[at] IN (SELECT id FROM point)) FROM generate_subscripts(steps, 1) at
  )`;
  return `
    SELECT ${windowSql(direction, length)}, visits, false
    FROM (SELECT *, ${point ? firstAtPoint : 1} AS at FROM (${walksSql('taken')}) walks OFFSET 0) walks
    WHERE at IS NOT NULL`;
}

/** One row: the most taken `journeys` as labels from the point outwards, the `names` of those labels, and totals. */
export function journeysSql(request: JourneysRequest, values: SqlValues): string {
  const { projectId, days, rules, point, length, limit } = request;
  const stored = `journey_step WHERE project_id = ${values.add(projectId, 'uuid')}`;
  const columns = windowColumns(length);
  const hasOpen = days.open.length > 0;
  // The windows at one point hold few of the project's steps, and those from the beginning nearly all.
  const usedIds = `SELECT DISTINCT unnest(ARRAY[${columns.join(', ')}]) FROM windows`;
  const stepsToName = point ? `(SELECT * FROM step WHERE id IN (${usedIds}))` : 'step';

  return `
    WITH ${trafficSql({ projectId, days: days.open }, values)},
    taken AS (
      SELECT *, ((SELECT coalesce(max(id), 0) FROM ${stored}) + row_number() OVER ())::int AS id FROM (${TAKEN_SQL}) t
    ), step AS NOT MATERIALIZED (
      SELECT id, ${STEP_COLUMNS} FROM ${stored}
        AND first_day <= ${values.add(days.closed.at(-1), 'date')} AND last_day >= ${values.add(days.closed[0], 'date')}
      ${hasOpen ? `UNION ALL SELECT id, ${STEP_COLUMNS} FROM taken` : ''}
    ), point AS MATERIALIZED (
      SELECT id, type FROM step s WHERE ${point ? isPointSql(point, values) : 'false'}
    ), windows AS (
      ${closedWindowsSql(request, values)} ${hasOpen ? `UNION ALL ${openWindowsSql(request)}` : ''}
    ), named AS (
      ${namedStepsSql(stepsToName, rules, values)}
    ), labelled AS (
      SELECT unnest(ids) AS id, label FROM named
    ), by_id AS MATERIALIZED (
      SELECT array_agg(coalesce(label, 0) ORDER BY id) AS labels
      FROM generate_series(1, (SELECT max(id) FROM labelled)) id LEFT JOIN labelled USING (id)
    ), journey AS (
      SELECT ${columns.map((column) => `coalesce((SELECT labels FROM by_id)[${column}], 0) AS ${column}`).join(', ')},
             sum(visits) AS visits, bool_or(is_by_element) AS is_by_element
      FROM windows GROUP BY ${columns.map((_, index) => index + 1).join(', ')}
    ), most_taken AS (
      SELECT array_remove(ARRAY[${columns.join(', ')}], 0) AS labels, visits
      FROM (SELECT * FROM journey ORDER BY visits DESC, ${columns.join(', ')} LIMIT ${values.add(limit, 'int')}) journey
    )
    SELECT coalesce(sum(visits), 0)::float8 AS "totalVisits",
           coalesce(bool_or(is_by_element), false) AND (
             SELECT count(*) > 1 FROM point WHERE id <= (SELECT max(id) FROM ${stored})
           ) AS "mayRepeat",
           EXISTS (
             SELECT FROM ${closedTotalsSql(request, values)}
               AND shelf = ANY(ARRAY(SELECT ${STEP_SHELF_SQL} FROM step s WHERE type IN ('${RARE}pageview', '${RARE}click', '${RARE}custom')))
           ) AS capped,
           (SELECT coalesce(json_agg(most_taken ORDER BY visits DESC, labels), '[]') FROM most_taken) AS journeys,
           (SELECT json_object_agg(label, json_build_object('type', type, 'name', name))
            FROM named WHERE label IN (SELECT unnest(labels) FROM most_taken)) AS names
    FROM journey`;
}
