// How a day's events become journeys, for reports on open days and for the close alike.
import { IN_VISIT } from '../day-close/traffic-sql.js';

export const MOST_STEPS = 5;

/** Onwards from a point, or back from it. */
export type Direction = 1 | -1;

/** What tells one step from another. A click keeps all that a rule can test, so that a later rule can name it. */
export const STEP_DETAILS = [
  'event',
  'host',
  'path',
  'tag',
  'text',
  'folded_text',
  'element_id',
  'href',
  'area',
  'track',
];
export const STEP_COLUMNS = `type, ${STEP_DETAILS.join(', ')}`;

export const windowColumns = (length = MOST_STEPS): string[] =>
  Array.from({ length }, (_, index) => `step${index + 1}`);

/** Each distinct step among `event`, with who took it and when. */
export const TAKEN_SQL = `
  SELECT ${STEP_COLUMNS}, array_agg(visitor) AS visitors, array_agg(position) AS positions
  FROM (
    SELECT visitor, position, type, event, tag, text, folded_text, element_id, href, area, track,
           CASE WHEN type = 'click' THEN host END AS host, CASE WHEN type <> 'custom' THEN path END AS path
    FROM event WHERE visitor IS NOT NULL AND type <> 'problem'
  ) e
  GROUP BY ${STEP_COLUMNS}`;

/** Each distinct visit as the ids of its steps, given the rows of `TAKEN_SQL` with an `id`. */
export const walksSql = (taken: string): string => `
  SELECT steps, count(*)::int AS visits FROM (
    SELECT array_agg(e.id ORDER BY e.position) AS steps
    FROM (SELECT id, unnest(visitors) AS visitor, unnest(positions) AS position FROM ${taken}) e
    JOIN visit v ON ${IN_VISIT}
    GROUP BY v.visit
  ) visits
  GROUP BY steps`;

/** The window of a walk's `steps` that begins at the index `at`. Past the visit's end its steps are 0. */
export const windowSql = (direction: Direction | 'direction', length = MOST_STEPS): string =>
  windowColumns(length)
    .map((column, index) => `coalesce(steps[at + ${index} * ${direction}], 0) AS ${column}`)
    .join(', ');
