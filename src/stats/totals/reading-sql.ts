import type { Day } from '../../day-close/calendar.js';
import type { SqlValues } from '../../day-close/sql-values.js';
import { ELEMENT, PAGE } from '../../day-close/traffic/columns.js';
import { comparisonSql, conditionsSql, readsPage } from '../conditions-sql.js';
import {
  type Breakdown,
  type Column,
  columnsOf,
  findBreakdown,
  isAttribute,
  isFixedPerVisitor,
  type Ledger,
  nameOf,
} from './breakdowns.js';
import { FIRST_HOUR } from './first-hours.js';
import { countsVisits } from './measures.js';
import type { WantedCells } from './open-cells.js';
import { sqlList, sumsOf, unpackSql } from './packing-sql.js';
import type { Group, Reading } from './reading.js';
import { ABSENT_KEY, type RuleOnDays } from './subjects.js';

const TEXT_OF: Partial<Record<Group, string>> = {
  hour: `to_char(to_timestamp(hour * 60.0::float8) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`,
  day: `to_char(day, 'YYYY-MM-DD')`,
  week: `to_char(date_trunc('week', day::timestamp), 'YYYY-MM-DD')`,
  month: `to_char(day, 'YYYY-MM-01')`,
};

const isColumn = (group: Group): group is Column => !['subject', 'day', 'week', 'month'].includes(group);

export function askedColumns({ groups, filters, where }: Pick<Reading, 'groups' | 'filters' | 'where'>): Column[] {
  return [...new Set([...groups.filter(isColumn), ...filters.map(({ column }) => column), ...(where?.columns ?? [])])];
}

/** Repeats the cell `e` for each rule that it matches. */
function ruleKeysSql(rules: RuleOnDays[], values: SqlValues): string {
  const keys = rules.map(
    ({ key, conditions, days }) =>
      `CASE WHEN ${conditionsSql(conditions, 'e', values)} AND e.day = ANY(${values.add(days, 'date[]')})
       THEN ${values.add(key)} END`,
  );
  return `unnest(array_remove(ARRAY[${keys.join(', ')}]::text[], NULL))`;
}

/** Builds the one statement that answers a reading, from stored totals and from those of open days. */
export class ReadingSql {
  /** The packed rows that it reads, by name. */
  readonly names = new Set<string>();
  /** Each is a parameter, which the caller fills with the JSON of their packed rows. */
  readonly wanted = new Map<number, WantedCells>();
  private readonly columns: Column[];
  private readonly measures: readonly string[];
  private mayOverlap = false;

  constructor(
    private readonly reading: Reading,
    private readonly ledger: Ledger,
    private readonly values: SqlValues,
  ) {
    this.columns = askedColumns(reading);
    this.measures = ledger === 'revenue' ? ['currency', 'revenue'] : reading.measures;
  }

  /** A FROM and its WHERE: the cells `e` that pass the reading's tests. Without any day to read there are none. */
  passingCells(): string | undefined {
    const { filters, where } = this.reading;
    const sources = this.sources();
    if (sources.length === 0) return undefined;

    const tests = filters.map(({ column, op, value }) =>
      comparisonSql(TEXT_OF[column] ?? column, op, value, this.values),
    );
    if (where) tests.push(where.sql(this.values));
    return `(${sources.join(' UNION ALL ')}) e WHERE ${tests.join(' AND ') || 'true'}`;
  }

  /** Adds up the `passingCells`. Its rows have `keys`, and the sums or a currency's revenue. */
  sum(cells: string): string {
    const { groups, measures, top } = this.reading;
    const stored = [...new Set(groups.map((group) => (group === 'week' || group === 'month' ? 'day' : group)))];
    const texts = groups.map((group) => TEXT_OF[group] ?? group);
    // Node reads JSON many times faster than an array literal.
    const keys = `to_json(ARRAY[${sqlList(texts)}]::text[]) AS keys`;
    if (this.ledger === 'revenue') {
      return `SELECT ${keys}, currency, trim_scale(sum(revenue))::text AS revenue
              FROM ${cells} GROUP BY ${sqlList(texts, 'currency')} ORDER BY currency`;
    }

    // Days share no visitor, so only cells of one day can overlap. Grouping first also formats each bucket just once.
    const inner = [...new Set([...stored, ...(this.mayOverlap ? ['day'] : [])])];
    const merged = this.mayOverlap ? 'count(*) > 1' : 'false';
    const order = sqlList(
      top?.by ? `${top.by} DESC NULLS LAST` : [],
      texts.map((text) => `${text} COLLATE "C"`),
    );
    return `
      SELECT ${sqlList(
        keys,
        measures.map((name) => `coalesce(sum(${name}), 0)::float8 AS ${name}`),
      )},
             coalesce(bool_or(merged), false) AS merged
      FROM (SELECT ${sqlList(inner, sumsOf(measures))}, ${merged} AS merged FROM ${cells} GROUP BY ${sqlList(inner) || '()'}) summed
      GROUP BY ${sqlList(texts) || '()'} ${top ? `ORDER BY ${order} LIMIT ${top.limit}` : ''}`;
  }

  private sources(): string[] {
    const { scope, closed, open, cut, rules } = this.reading;
    const select = (cells: string): string =>
      `SELECT ${sqlList('day, subject', this.columns, this.measures)} FROM (${cells}) cell`;
    const whole = [...closed, ...open].filter((day) => day !== cut?.day);
    const counted = rules && new Set(rules.flatMap(({ days }) => days));
    return [
      ...this.cells(
        findBreakdown(scope, this.columns),
        this.columns,
        whole.filter((day) => counted?.has(day) ?? true),
      ),
      ...(rules ? this.cellsBeforeRules(whole) : []),
      ...(cut ? this.cellsUpTo(cut) : []),
    ].map(select);
  }

  /** Clicks are kept by page and element, so a rule can be applied to the days on which it was not counted. */
  private cellsBeforeRules(days: Day[]): string[] {
    const rules = (this.reading.rules ?? [])
      .map((rule) => ({ ...rule, days: difference(days, rule.days) }))
      .filter((rule) => rule.days.length > 0);
    const needsPage = this.columns.length > 0 || rules.some(({ conditions }) => readsPage(conditions));
    const columns = [...ELEMENT, ...(needsPage ? PAGE : [])];
    return this.cells(
      findBreakdown('click', columns),
      columns,
      rules.flatMap((rule) => rule.days),
    ).map(
      (cells) =>
        `SELECT ${sqlList('day', this.columns, this.measures)}, ${ruleKeysSql(rules, this.values)} AS subject FROM (${cells}) e`,
    );
  }

  private cellsUpTo({ day, hour }: NonNullable<Reading['cut']>): string[] {
    const columns: Column[] = [...new Set([...this.columns, 'hour' as const])];
    const isPlain = this.columns.length === 0 && this.ledger === 'counts';
    const cells = isPlain
      ? this.firstHours(day)
      : this.cells(findBreakdown(this.reading.scope, columns), columns, [day]);
    return cells.map((sql) => `SELECT * FROM (${sql}) hourly WHERE hour <= ${hour}`);
  }

  private firstHours(day: Day): string[] {
    const { closed, open } = this.reading;
    if (closed.includes(day)) return [this.stored(FIRST_HOUR, ['hour'], [day])];
    return open.includes(day) ? [this.counted({ breakdown: FIRST_HOUR, columns: ['hour'], days: [day] })] : [];
  }

  private cells(breakdown: Breakdown | undefined, columns: readonly Column[], days: Day[]): string[] {
    const wanted = new Set(days);
    const closed = this.reading.closed.filter((day) => wanted.has(day));
    const open = this.reading.open.filter((day) => wanted.has(day));
    if (closed.length + open.length === 0) return [];
    if (!breakdown) throw new Error(`No breakdown has ${columns.join(', ')}`);

    const overlaps = this.overlaps(breakdown);
    this.mayOverlap ||= overlaps;
    // Where summing is exact, an open day may skip the other columns. Elsewhere it must read as it will once closed.
    const needed = {
      scope: breakdown.scope,
      selectors: breakdown.selectors.filter((column) => overlaps || columns.includes(column)),
      attributes: breakdown.attributes.filter((column) => overlaps || columns.includes(column)),
    };
    return [
      ...(closed.length > 0 ? [this.stored(nameOf(breakdown, this.ledger), columns, closed, breakdown)] : []),
      ...(open.length > 0 ? [this.counted({ breakdown: needed, columns, days: open })] : []),
    ];
  }

  /** Whether one row of the answer may add up cells that count the same visitor or visit. */
  private overlaps(breakdown: Breakdown): boolean {
    const { groups, filters, measures } = this.reading;
    const pinned = [...groups, ...filters.filter(({ op }) => op === 'equals').map(({ column }) => column)];
    const loose = columnsOf(breakdown).filter((column) => !pinned.includes(column) && !isFixedPerVisitor(column));
    if (this.ledger === 'revenue') return false;
    if (measures.includes('visitors')) return loose.length > 0;
    return measures.some((measure) => countsVisits(measure, this.reading)) && !loose.every(isAttribute);
  }

  private stored(name: string, columns: readonly Column[], days: Day[], breakdown?: Breakdown): string {
    const { projectId, rules = [], propKeys } = this.reading;
    this.names.add(name);
    const rowsOf = (rowName: string): string => `day_total WHERE project_id = ${this.values.add(projectId, 'uuid')}
      AND breakdown = ${this.values.add(rowName)} AND day = ANY(${this.values.add(days, 'date[]')})`;

    let subject = `subject = ''`;
    if (breakdown?.scope === 'rule')
      subject = `subject = ANY(${this.values.add(
        rules.map(({ key }) => key),
        'text[]',
      )})`;
    if (breakdown?.scope === 'prop' && !propKeys) subject = `subject <> '${ABSENT_KEY}'`;
    if (breakdown?.scope === 'prop' && propKeys) {
      const isAsked = `subject = ANY(${this.values.add(propKeys, 'text[]')})`;
      subject = `(${isAsked} OR subject = '${ABSENT_KEY}'
        AND day NOT IN (SELECT day FROM ${rowsOf(nameOf(breakdown, 'counts'))} AND ${isAsked}))`;
    }
    return unpackSql([...columns, ...this.measures], `${rowsOf(name)} AND ${subject}`);
  }

  private counted(wanted: WantedCells): string {
    this.wanted.set(this.values.values.length, wanted);
    const rows = `json_populate_recordset(NULL::day_total, ${this.values.add(null, 'json')})`;
    return unpackSql([...wanted.columns, ...this.measures], rows);
  }
}

export function difference(days: Day[], without: Day[]): Day[] {
  const excluded = new Set(without);
  return days.filter((day) => !excluded.has(day));
}
