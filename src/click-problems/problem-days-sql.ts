import type { Day } from '../day-close/calendar.js';
import type { ReportDays } from '../day-close/project-days.js';
import type { SqlValues } from '../day-close/sql-values.js';
import type { ProblemElementDto } from './click-problem.dto.js';
import type { ProblemKind } from './problem-kind.js';

export const MAX_PROBLEMS_A_DAY = 5000;

/** Clicks by page, browser or device. An unknown value has the empty key. */
type Spread = Record<string, number>;

/** One problem on one day. */
export interface ProblemDay {
  day: Day;
  id: string;
  kind: ProblemKind;
  element: ProblemElementDto;
  clicks: number;
  visitors: number;
  message: string | null;
  pages: Spread;
  browsers: Spread;
  devices: Spread;
  /** It stands for all of its kind beyond the day's cap. */
  capped: boolean;
}

export const PROBLEM_DAY_COLUMNS =
  'day, id, kind, element, clicks, visitors, message, pages, browsers, devices, capped';

// A name-based UUID of the kind and the element. Neither the page nor a link's target is part of it, so that one broken
// button on many pages is one problem.
const idOf = (...parts: string[]): string =>
  `overlay(overlay(md5(json_build_array(project_id, ${parts.join(', ')})::text) PLACING '3' FROM 13) PLACING '8' FROM 17)::uuid`;

const spreadOf = (column: string, name: string): string => `
  JOIN (
    SELECT day, id, jsonb_object_agg(value, clicks) AS ${name}
    FROM (SELECT day, id, coalesce(${column}, '') AS value, count(*) AS clicks FROM problem GROUP BY 1, 2, 3) counted
    GROUP BY 1, 2
  ) ${name} USING (day, id)`;

/** Counts the problems in days that still have their events. The close stores just this. */
export function countProblemsSql(projectId: string, days: Day[], values: SqlValues): string {
  return `
    WITH sighting AS (
      SELECT *, count(*) OVER (PARTITION BY day, own_id) AS alike
      FROM (
        SELECT project_id, day, visitor, problem_kind AS kind, path, browser, device, message,
               json_build_object('tag', tag, 'text', text, 'elementId', element_id, 'area', area, 'track', track)::text AS element,
               ${idOf('problem_kind', 'tag', 'folded_text', 'element_id', 'area', 'track')} AS own_id
        FROM open_event
        WHERE project_id = ${values.add(projectId, 'uuid')} AND day = ANY(${values.add(days, 'date[]')}) AND type = 'problem'
      ) identified
    ),
    problem AS (
      SELECT *, CASE WHEN capped THEN ${idOf('kind')} ELSE own_id END AS id
      FROM (SELECT *, dense_rank() OVER (PARTITION BY day ORDER BY alike DESC, own_id) > ${MAX_PROBLEMS_A_DAY} AS capped FROM sighting) ranked
    )
    SELECT ${PROBLEM_DAY_COLUMNS} FROM (
      SELECT day, id, kind, capped, count(*)::int AS clicks, count(DISTINCT visitor)::int AS visitors,
             mode() WITHIN GROUP (ORDER BY message COLLATE "C") AS message,
             CASE WHEN capped THEN '{"tag": null, "text": "(other)", "elementId": null, "area": null, "track": null}'
                  ELSE min(element COLLATE "C") END::jsonb AS element
      FROM problem GROUP BY 1, 2, 3, 4
    ) totals ${spreadOf('path', 'pages')} ${spreadOf('browser', 'browsers')} ${spreadOf('device', 'devices')}`;
}

/** The rows of `ProblemDay` for closed and open days alike, as a subquery. */
export function problemDaysSql(projectId: string, { closed, open }: ReportDays, values: SqlValues): string {
  const stored = `
    SELECT ${PROBLEM_DAY_COLUMNS} FROM click_problem_day
    WHERE project_id = ${values.add(projectId, 'uuid')} AND day = ANY(${values.add(closed, 'date[]')})`;
  const live = open.length > 0 ? `UNION ALL (${countProblemsSql(projectId, open, values)})` : '';
  return `(${stored} ${live}) problem_day`;
}
