import type { Day } from './calendar.js';
import type { SqlValues } from './sql-values.js';

/** The low bits of an event's `position`. The rest are milliseconds. */
export const SEQUENCE_BITS = 34;
const VISIT_GAP_MS = 30 * 60_000;

/** These follow from the address and user agent, so all visits of one visitor share them. */
export const VISITOR_ATTRIBUTES = ['country', 'device', 'browser', 'os'] as const;
export const ARRIVAL_ATTRIBUTES = [
  'source',
  'channel',
  'referrer',
  'utm_source',
  'utm_medium',
  'utm_campaign',
  'utm_content',
  'utm_term',
] as const;
export const VISIT_ATTRIBUTES = [
  'entry_path',
  'exit_path',
  ...ARRIVAL_ATTRIBUTES,
  ...VISITOR_ATTRIBUTES,
  'language',
] as const;
export type VisitAttribute = (typeof VISIT_ATTRIBUTES)[number];

export const VISIT_COLUMNS = `day, first_hour, visitor, visit, last_position, millis, pageviews, clicks, events,
  bounces, is_first, is_only`;

/** Some days of one project that still have their events. */
export interface Traffic {
  projectId: string;
  days: Day[];
  /** Set by the close, which works out the visits once for all of its steps. */
  sealed?: boolean;
  /** Leaves out the visits of visitors who have done nothing since. */
  activeSince?: Date;
}

/** Joins `event e` to its `visit v`. Problems have no visit, but one may fall within one. */
export const IN_VISIT = 'v.visitor = e.visitor AND e.position BETWEEN v.visit AND v.last_position';

const millisOf = (position: string): string => `(${position} >> ${SEQUENCE_BITS})`;

function attributeSql(attribute: VisitAttribute): string {
  if (attribute === 'exit_path') return 'leaving.path';
  if (attribute === 'entry_path') return 'CASE WHEN s.pageviews > 0 THEN entering.path END';
  const needsPageview = (ARRIVAL_ATTRIBUTES as readonly string[]).includes(attribute);
  return needsPageview ? `CASE WHEN s.pageviews > 0 THEN entering.${attribute} END` : `entering.${attribute}`;
}

function visitsSql(attributes: readonly VisitAttribute[], whose: string): string {
  const joins = [
    attributes.some((attribute) => attribute !== 'exit_path') &&
      'JOIN event entering ON entering.position = coalesce(s.first_pageview, s.visit)',
    attributes.includes('exit_path') &&
      `LEFT JOIN event leaving ON leaving.position = s.last_pageview AND leaving.type = 'pageview'`,
  ];
  return `
    SELECT s.*, (s.pageviews = 1 AND s.clicks + s.events = 0)::int AS bounces
           ${attributes.map((attribute) => `, ${attributeSql(attribute)} AS ${attribute}`).join('')}
    FROM (
      SELECT min(day) AS day, min(hour) AS first_hour, visitor, min(position) AS visit, max(position) AS last_position,
             (${millisOf('max(position)')} - ${millisOf('min(position)')})::int AS millis,
             count(*) FILTER (WHERE type = 'pageview')::int AS pageviews,
             count(*) FILTER (WHERE type = 'click')::int AS clicks,
             count(*) FILTER (WHERE type = 'custom')::int AS events,
             min(position) FILTER (WHERE type = 'pageview') AS first_pageview,
             max(position) FILTER (WHERE type = 'pageview') AS last_pageview,
             gaps = 0 AS is_first, count(*) OVER (PARTITION BY visitor) = 1 AS is_only
      FROM (
        SELECT *, count(*) FILTER (WHERE idle > ${VISIT_GAP_MS}) OVER (in_order ROWS UNBOUNDED PRECEDING) AS gaps
        FROM (
          SELECT day, hour, visitor, position, type,
                 ${millisOf('position')} - ${millisOf('lag(position) OVER (PARTITION BY visitor ORDER BY position)')} AS idle
          FROM event WHERE visitor ${whose} AND type <> 'problem'
        ) timed
        WINDOW in_order AS (PARTITION BY visitor ORDER BY position)
      ) numbered
      GROUP BY visitor, gaps
    ) s
    ${joins.filter(Boolean).join(' ')}`;
}

/**
 * The one definition of events and visits, for the close and for reports on open days alike. It gives two common table
 * expressions, to follow `WITH`. One that the statement does not use costs nothing.
 *
 * - `event`: the rows of `open_event`. `position` is unique and orders them. `visitor` differs from day to day, and is
 *   null for a server's event that names none. `hour` is the start of the local hour, in minutes since 1970.
 * - `visit`: `VISIT_COLUMNS` and the `attributes` asked for. `visit` is its id, the position of its first event.
 *
 * ```sql
 * WITH ${trafficSql(traffic, values, ['source'])}
 * SELECT v.source, count(*) FROM event e JOIN visit v ON ${IN_VISIT} WHERE e.type = 'click' GROUP BY 1
 * ```
 *
 * Run it inside `ProjectDays.read` or a step of the close, which set the planner up for it.
 */
export function trafficSql(traffic: Traffic, values: SqlValues, attributes: readonly VisitAttribute[] = []): string {
  const scope = `project_id = ${values.add(traffic.projectId, 'uuid')} AND day = ANY(${values.add(traffic.days, 'date[]')})`;
  const whose = traffic.activeSince
    ? `IN (SELECT visitor FROM event WHERE at > ${values.add(traffic.activeSince, 'timestamptz')})`
    : 'IS NOT NULL';
  return `
    event AS NOT MATERIALIZED (SELECT * FROM open_event WHERE ${scope}),
    visit AS ${traffic.sealed ? `NOT MATERIALIZED (SELECT * FROM sealed_visit WHERE ${scope})` : `(${visitsSql(attributes, whose)})`}`;
}
