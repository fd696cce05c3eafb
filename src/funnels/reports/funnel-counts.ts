import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import { DayClose } from '../../day-close/day-close.js';
import { SqlValues } from '../../day-close/sql-values.js';
import { OpenTraffic } from '../../day-close/traffic/open-traffic.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import { Database } from '../../platform/database/database.js';
import { CountedDefinitions } from '../../stats/counted-definitions.js';
import { FUNNEL } from '../funnel.kind.js';
import type { Definition, ResolvedStep } from '../history/definition.js';
import { countFunnels, VISIT_SPLITS, type VisitSplit, WHOLE, WITHOUT_VISITOR } from './count-funnels.js';
import { capTallies, funnelRow } from './funnel-rows.js';

export type Split = 'day' | VisitSplit;

/** For each step, the visitors who got that far. */
export interface GroupCounts {
  value: string | null;
  visitors: number[];
}

interface Counts {
  visitors: number[];
  /** For each step, the events that could not count. */
  withoutVisitor: number[];
  /** Largest first. */
  groups: GroupCounts[];
  /** On some day the rarest groups were kept as one. */
  capped: boolean;
  /** On some day text was replaced before the steps were looked for. */
  mayMissSteps: boolean;
}

interface CountsRequest {
  projectId: string;
  funnel: Definition;
  closed: Day[];
  open: Day[];
  split?: Split;
  mostGroups: number;
}

const FUNNELS_A_STATEMENT = 10;

const rowsSql = (json: string): string => `json_populate_recordset(NULL::funnel_total, ${json})`;

/** Stores each closed day's funnel counts, and adds them up with those of open days. */
@Injectable()
export class FunnelCounts {
  constructor(
    private readonly database: Database,
    private readonly definitions: CountedDefinitions,
    private readonly traffic: OpenTraffic,
    close: DayClose,
  ) {
    close.register({ name: 'funnels', tables: ['funnel_total'], count: (traffic) => this.store(traffic) });
  }

  async read({ projectId, funnel, closed, open, split, mostGroups }: CountsRequest): Promise<Counts> {
    const values = new SqlValues();
    const visitSplits = split && split !== 'day' ? [split] : [];
    const openRows = await this.traffic.map(projectId, open, (traffic) => this.rowsOf(traffic, [funnel], visitSplits));
    const unpacked = 'day, split, capped, unnest(value) AS value, unnest(step) AS step, unnest(total) AS total';
    const ofOpenDays =
      open.length > 0 &&
      `UNION ALL SELECT ${unpacked} FROM ${rowsSql(values.add(JSON.stringify(openRows.flat()), 'json'))}`;
    const perStep = (comparison: '=' | '>='): string => {
      const sums = funnel.definition.map(
        (_, index) => `coalesce(sum(total) FILTER (WHERE step ${comparison} ${index + 1}), 0)::float8`,
      );
      return `ARRAY[${sums.join(', ')}]`;
    };
    const [counts] = await this.database.query<Counts>(
      `WITH counts AS (
         SELECT ${unpacked} FROM funnel_total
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
              EXISTS (SELECT FROM counts WHERE capped) AS capped,
              EXISTS (SELECT FROM counts WHERE capped AND split = '${WHOLE}') AS "mayMissSteps"`,
      values.values,
    );
    return counts as Counts;
  }

  private async store(traffic: Traffic): Promise<void> {
    const { projectId, day } = traffic.of;
    const funnels = await this.definitions.countedIn<ResolvedStep[]>(projectId, FUNNEL.name, { from: day, to: day });
    const splits = Object.keys(VISIT_SPLITS) as VisitSplit[];
    while (funnels.length > 0) {
      const rows = await this.rowsOf(traffic, funnels.splice(0, FUNNELS_A_STATEMENT), splits, capTallies);
      await this.database.query(`INSERT INTO funnel_total SELECT * FROM ${rowsSql('$1')}`, [JSON.stringify(rows)]);
    }
  }

  private async rowsOf(
    traffic: Traffic,
    funnels: Definition[],
    splits: VisitSplit[],
    cap?: typeof capTallies,
  ): Promise<object[]> {
    const rows: object[] = [];
    for await (const counted of countFunnels(traffic, funnels, splits)) {
      // If text was replaced, steps may have been missed: a tally of none carries that warning.
      if (traffic.capped && counted.split === WHOLE) counted.tallies.push({ value: null, step: 1, total: 0 });
      if (counted.tallies.length > 0) rows.push(funnelRow(traffic, counted, cap?.(counted.tallies)));
    }
    return rows;
  }
}
