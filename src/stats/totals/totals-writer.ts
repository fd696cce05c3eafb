import { Injectable } from '@nestjs/common';
import type { ClosingDay } from '../../day-close/close-step.js';
import { DayClose } from '../../day-close/day-close.js';
import { SqlValues } from '../../day-close/sql-values.js';
import { trafficSql } from '../../day-close/traffic-sql.js';
import { Database } from '../../platform/database/database.js';
import { columnsOf, FAMILIES, type Family, hasRevenue, nameOf } from './breakdowns.js';
import {
  ABSENT_KEY,
  BY_FIRST_HOUR,
  countCellsSql,
  MEASURES,
  paidSql,
  revenueCellsSql,
  scopedSql,
  selectionSql,
  type Subjects,
} from './cells-sql.js';
import { CountedRules } from './counted-rules.js';
import { packSql } from './packing-sql.js';
import { ValueCap } from './value-cap.js';

const MOST_PROP_KEYS = 50;
// A statement takes 65,535 parameters, and a rule up to 22.
const RULES_PER_STATEMENT = 1000;

interface Survey {
  events: boolean;
  revenue: boolean;
}

/** The steps of the close that write `day_total`. */
@Injectable()
export class TotalsWriter {
  constructor(
    close: DayClose,
    cap: ValueCap,
    private readonly database: Database,
    private readonly rules: CountedRules,
  ) {
    const tables = ['day_total'];
    close.register(
      ...FAMILIES.map((family) => ({
        name: ['totals', family.scope, ...family.selectors].join(' '),
        tables,
        run: (day: ClosingDay) => this.writeFamily(family, day),
      })),
      { name: 'totals by first hour', tables, run: (day) => this.writeFirstHours(day) },
      { name: 'cap distinct values', tables, run: (day) => cap.apply(day) },
    );
  }

  private async writeFamily(family: Family, day: ClosingDay): Promise<void> {
    if (family.scope === 'prop') return this.writeProps(family, day);
    if (family.scope !== 'rule') return this.write(family, day, {});
    const rules = await this.rules.dueOn(day.projectId, day.day);
    for (let start = 0; start < rules.length; start += RULES_PER_STATEMENT) {
      await this.write(family, day, { rules: rules.slice(start, start + RULES_PER_STATEMENT) });
    }
  }

  private async writeProps(family: Family, day: ClosingDay): Promise<void> {
    const values = new SqlValues();
    const keys = await this.database.query<{ key: string }>(
      `WITH ${trafficSql(day, values)}
       SELECT key FROM event, jsonb_object_keys(props) AS key WHERE props IS NOT NULL AND key <> '${ABSENT_KEY}'
       GROUP BY key ORDER BY count(*) DESC, key LIMIT ${MOST_PROP_KEYS + 1}`,
      values.values,
    );
    const propKeys = keys.slice(0, MOST_PROP_KEYS).map(({ key }) => key);
    if (propKeys.length > 0) await this.write(family, day, { propKeys });
    await this.write(family, day, { propKeys: [ABSENT_KEY] }, keys.length > MOST_PROP_KEYS);
  }

  private async write(family: Family, day: ClosingDay, subjects: Subjects, capped = false): Promise<void> {
    const { projectId } = day;
    const found = await this.survey(family, day, subjects);
    if (!found.events) return;
    const values = new SqlValues();
    const widest = { ...family, attributes: [...new Set(family.breakdowns.flatMap(({ attributes }) => attributes))] };
    const inserts = family.breakdowns.flatMap((breakdown) => {
      const keys = columnsOf(breakdown);
      const counts = { projectId, capped, name: nameOf(breakdown, 'counts'), keys, measures: MEASURES };
      const revenue = {
        ...counts,
        name: nameOf(breakdown, 'revenue'),
        keys: [...keys, 'currency'],
        measures: ['revenue'],
      };
      return [
        packSql(counts, countCellsSql(breakdown, true), values),
        ...(found.revenue ? [packSql(revenue, revenueCellsSql(breakdown), values)] : []),
      ];
    });
    await this.database.query(
      `WITH ${trafficSql(day, values)}, ${scopedSql(family.scope, subjects, values)},
       ${selectionSql(widest)}, ${paidSql(widest)},
       ${inserts.map((insert, index) => `insert_${index} AS (${insert})`).join(', ')} SELECT 1`,
      values.values,
    );
  }

  /** On a quiet day, planning the inserts that have nothing to store would take most of the close's time. */
  private async survey({ scope }: Family, day: ClosingDay, subjects: Subjects): Promise<Survey> {
    const values = new SqlValues();
    const revenue = hasRevenue(scope) ? 'EXISTS (SELECT FROM scoped WHERE revenue IS NOT NULL)' : 'false';
    const [found] = await this.database.query<Survey>(
      `WITH ${trafficSql(day, values)}, ${scopedSql(scope, subjects, values)}
       SELECT EXISTS (SELECT FROM scoped) AS events, ${revenue} AS revenue`,
      values.values,
    );
    return found as Survey;
  }

  private async writeFirstHours(day: ClosingDay): Promise<void> {
    const values = new SqlValues();
    const packing = { projectId: day.projectId, name: BY_FIRST_HOUR.name, keys: ['hour'], measures: MEASURES };
    const cells = `WITH ${trafficSql(day, values)} ${BY_FIRST_HOUR.sql}`;
    await this.database.query(packSql(packing, cells, values), values.values);
  }
}
