import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import type { ClosingDay } from '../../day-close/close-step.js';
import { DayClose } from '../../day-close/day-close.js';
import { SqlValues } from '../../day-close/sql-values.js';
import { Database } from '../../platform/database/database.js';
import { CountedDefinitions } from '../../stats/counted-definitions.js';
import { OTHER } from '../../stats/totals/value-cap.js';
import { FUNNEL } from '../funnel.kind.js';
import type { Definition, ResolvedStep } from '../history/definition.js';
import { funnelCountsSql, VISIT_SPLITS, type VisitSplit, WHOLE, WITHOUT_VISITOR } from './funnel-sql.js';

export type Split = 'day' | VisitSplit;

/** For each step, the visitors who got that far. */
export interface GroupCounts {
  value: string | null;
  visitors: number[];
}

export interface Counts {
  visitors: number[];
  /** For each step, the events that could not count. */
  withoutVisitor: number[];
  /** Largest first. */
  groups: GroupCounts[];
  /** On some day the rarest groups were kept as one. */
  capped: boolean;
}

interface CountsRequest {
  projectId: string;
  funnel: Definition;
  closed: Day[];
  open: Day[];
  split?: Split;
  mostGroups: number;
}

/** Keeps a statement within the database's limit on parameters. */
const FUNNELS_A_PASS = 100;
/** Of one funnel's split on one day. */
const MOST_VALUES = 10_000;

/** Stores each closed day's funnel counts, and adds them up with those of open days. */
@Injectable()
export class FunnelCounts {
  constructor(
    private readonly database: Database,
    private readonly definitions: CountedDefinitions,
    close: DayClose,
  ) {
    close.register({ name: 'funnels', tables: ['funnel_total'], run: (day) => this.store(day) });
  }

  async read({ projectId, funnel, closed, open, split, mostGroups }: CountsRequest): Promise<Counts> {
    const values = new SqlValues();
    const visitSplits = split && split !== 'day' ? [split] : [];
    const ofOpenDays =
      open.length > 0 &&
      `UNION ALL SELECT day, split, false, value, step, total
       FROM (${funnelCountsSql({ projectId, days: open }, [funnel], visitSplits, values)}) open`;
    const perStep = (comparison: '=' | '>='): string => {
      const sums = funnel.definition.map(
        (_, index) => `coalesce(sum(total) FILTER (WHERE step ${comparison} ${index + 1}), 0)::float8`,
      );
      return `ARRAY[${sums.join(', ')}]`;
    };
    const [counts] = await this.database.query<Counts>(
      `WITH counts AS (
         SELECT day, split, capped, unnest(value) AS value, unnest(step) AS step, unnest(total) AS total
         FROM funnel_total
         WHERE project_id = ${values.add(projectId, 'uuid')} AND key = ${values.add(funnel.key)}
           AND split = ANY(${values.add([WHOLE, WITHOUT_VISITOR, ...visitSplits], 'text[]')})
           AND day = ANY(${values.add(closed, 'date[]')})
         ${ofOpenDays || ''}
       ), groups AS (
         SELECT ${split === 'day' ? 'day::text' : 'value'} COLLATE "C" AS value, ${perStep('>=')} AS visitors
         FROM counts WHERE split = ${values.add(split === 'day' ? WHOLE : split)}
         GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${values.add(mostGroups, 'int')}
       )
       SELECT (SELECT ${perStep('>=')} FROM counts WHERE split = '${WHOLE}') AS visitors,
              (SELECT ${perStep('=')} FROM counts WHERE split = '${WITHOUT_VISITOR}') AS "withoutVisitor",
              (SELECT coalesce(json_agg(groups ORDER BY visitors DESC, value), '[]') FROM groups) AS groups,
              EXISTS (SELECT FROM counts WHERE capped) AS capped`,
      values.values,
    );
    return counts as Counts;
  }

  private async store(closing: ClosingDay): Promise<void> {
    const { projectId, day } = closing;
    const funnels = await this.definitions.countedIn<ResolvedStep[]>(projectId, FUNNEL.name, { from: day, to: day });
    const splits = Object.keys(VISIT_SPLITS) as VisitSplit[];
    // The planner expects few rows, and would sort each funnel's visitors once for every split.
    await this.database.query('SET LOCAL enable_sort = off');
    while (funnels.length > 0) {
      const values = new SqlValues();
      await this.database.query(
        `INSERT INTO funnel_total (project_id, key, split, day, capped, value, step, total)
         WITH weighed AS (
           SELECT *, sum(total) OVER (PARTITION BY key, split, value) AS weight
           FROM (${funnelCountsSql(closing, funnels.splice(0, FUNNELS_A_PASS), splits, values)}) counts
         ), ranked AS (
           SELECT *, dense_rank() OVER (PARTITION BY key, split ORDER BY weight DESC, value) > ${MOST_VALUES} AS is_rare
           FROM weighed
         ), kept AS (
           SELECT key, split, day, is_rare, CASE WHEN is_rare THEN '${OTHER}' ELSE value END AS value, step,
                  sum(total)::int AS total
           FROM ranked GROUP BY 1, 2, 3, 4, 5, 6
         )
         SELECT ${values.add(projectId, 'uuid')}, key, split, day, bool_or(is_rare),
                array_agg(value), array_agg(step), array_agg(total)
         FROM kept GROUP BY key, split, day`,
        values.values,
      );
    }
  }
}
