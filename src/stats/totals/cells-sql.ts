// From events to cells of totals. The close stores what these statements give, and reports run them on open days.
import type { Day } from '../../day-close/calendar.js';
import type { SqlValues } from '../../day-close/sql-values.js';
import { IN_VISIT } from '../../day-close/traffic-sql.js';
import type { Condition } from '../../rules/conditions.js';
import { conditionsSql } from '../conditions-sql.js';
import { type Breakdown, columnsOf, type Scope } from './breakdowns.js';

export const MEASURES = ['visitors', 'visits', 'bounces', 'millis', 'pageviews', 'clicks', 'events'] as const;
export type Measure = (typeof MEASURES)[number];
const SUMMED = MEASURES.slice(1);

/** The property that no event has. It stands in for every key that a day did not see. */
export const ABSENT_KEY = '';

export interface RuleOnDays {
  key: string;
  conditions: Condition[];
  days: Day[];
}

export interface Subjects {
  rules?: RuleOnDays[];
  /** Without them, each event counts for the keys that it has. */
  propKeys?: string[];
}

export const sqlList = (...parts: (string | readonly string[])[]): string => parts.flat().join(', ');
const of = (alias: string, columns: readonly string[]): string[] => columns.map((column) => `${alias}.${column}`);
export const sumsOf = (columns: readonly string[]): string[] => columns.map((name) => `sum(${name}) AS ${name}`);

const OWN_COUNTS = `(e.type = 'pageview')::int AS pageviews, (e.type = 'click')::int AS clicks,
  (e.type = 'custom')::int AS events`;

/** Repeats the click `e` for each rule that it matches. */
export function ruleKeysSql(rules: RuleOnDays[], values: SqlValues): string {
  const keys = rules.map(
    ({ key, conditions, days }) =>
      `CASE WHEN ${conditionsSql(conditions, 'e', values)} AND e.day = ANY(${values.add(days, 'date[]')})
       THEN ${values.add(key)} END`,
  );
  return `unnest(array_remove(ARRAY[${keys.join(', ')}]::text[], NULL))`;
}

/** Defines `scoped`: the scope's events, each with its `subject` and its own counts. */
export function scopedSql(scope: Scope, { rules = [], propKeys }: Subjects, values: SqlValues): string {
  const rows = (subject: string, where: string): string =>
    `SELECT e.*, ${subject} AS subject, ${OWN_COUNTS} FROM event e WHERE e.type ${where}`;
  const byScope = {
    all: () => rows(`''::text`, `<> 'problem'`),
    custom: () => rows(`''::text`, `= 'custom'`),
    click: () => rows(`''::text`, `= 'click'`),
    rule: () => rows(ruleKeysSql(rules, values), `= 'click'`),
    prop: () => {
      const keys = propKeys ? `unnest(${values.add(propKeys, 'text[]')})` : 'jsonb_object_keys(e.props)';
      return `SELECT *, props ->> subject AS prop_value FROM (${rows(keys, `= 'custom'`)}) keyed`;
    },
  };
  return `scoped AS NOT MATERIALIZED (${byScope[scope]()})`;
}

/** Defines `selection`: a row for each visit and each value of the selectors that it has. */
export function selectionSql({ scope, selectors, attributes }: Breakdown): string {
  if (scope === 'all' && selectors.length === 0) {
    return `selection AS (
      SELECT ${sqlList(`day, ''::text AS subject, visitor, is_only`, attributes)},
             1 AS visits, bounces, millis, pageviews, clicks, events
      FROM visit
      UNION ALL
      SELECT ${sqlList(
        'day, subject, visitor, false',
        attributes.map(() => 'NULL'),
      )}, 0, 0, 0, pageviews, clicks, events
      FROM scoped WHERE visitor IS NULL)`;
  }
  const keys = sqlList('v.visit', of('e', [...selectors, 'subject', 'day']));
  return `selection AS (
    SELECT ${sqlList(of('s', ['day', 'subject', ...selectors]), of('v', ['visitor', ...attributes]))},
           coalesce(v.is_only, false) AS is_only, (v.visit IS NOT NULL)::int AS visits,
           coalesce(v.bounces, 0) AS bounces, coalesce(v.millis, 0) AS millis,
           ${scope === 'all' ? 's.pageviews' : 'coalesce(v.pageviews, 0)'} AS pageviews, s.clicks, s.events
    FROM (
      SELECT ${keys}, sum(e.pageviews)::int AS pageviews, sum(e.clicks)::int AS clicks, sum(e.events)::int AS events
      FROM scoped e LEFT JOIN visit v ON ${IN_VISIT} GROUP BY ${keys}
    ) s LEFT JOIN visit v ON v.visit = s.visit)`;
}

/** A cheaper `selection` for questions that do not need the visits worked out. */
export const SELECTION_WITHOUT_VISITS = `selection AS (SELECT *, 0 AS visits, 0 AS bounces, 0 AS millis FROM scoped)`;

/** `reused` says that `selection` is computed once for many breakdowns, which makes a second pass over it cheap. */
export function countCellsSql(breakdown: Breakdown, reused: boolean): string {
  const keys = sqlList(columnsOf(breakdown), 'subject, day');
  // One visitor's day fits an integer, and PostgreSQL sums those much faster than bigints.
  const sums = SUMMED.map((name) => `sum(${name})::int AS ${name}`);
  const perVisitor = (where: string): string =>
    `SELECT ${sqlList(keys, 'visitor', sums)} FROM selection ${where} GROUP BY visitor, ${keys}`;
  // Most visitors have one visit, and so one row in any cell as it is.
  const rows = reused
    ? `SELECT ${sqlList(keys, 'visitor', SUMMED)} FROM selection WHERE is_only UNION ALL ${perVisitor('WHERE NOT is_only')}`
    : perVisitor('');
  return `SELECT ${keys}, count(visitor) AS visitors,
                 ${sqlList(SUMMED.map((name) => `sum(${name})::bigint AS ${name}`))}
          FROM (${rows}) per_visitor GROUP BY ${keys}`;
}

/** Defines `paid`: the scope's events that have revenue. */
export function paidSql({ selectors, attributes }: Breakdown): string {
  return `paid AS (
    SELECT ${sqlList(of('e', ['day', 'subject', 'currency', 'revenue', ...selectors]), of('v', attributes))}
    FROM scoped e ${attributes.length > 0 ? `LEFT JOIN visit v ON ${IN_VISIT}` : ''} WHERE e.revenue IS NOT NULL)`;
}

export function revenueCellsSql(breakdown: Breakdown): string {
  const keys = sqlList(columnsOf(breakdown), 'currency, subject, day');
  return `SELECT ${keys}, sum(revenue) AS revenue FROM paid GROUP BY ${keys}`;
}

/** Each visitor and visit in the hour in which it began, so that the hours up to any one add up exactly. */
export const BY_FIRST_HOUR = {
  name: 'first hour',
  sql: `
    SELECT day, ''::text AS subject, hour, ${sqlList(MEASURES.map((name) => `sum(${name})::bigint AS ${name}`))}
    FROM (
      SELECT day, first_hour AS hour, is_first::int AS visitors, 1 AS visits, bounces, millis,
             0 AS pageviews, 0 AS clicks, 0 AS events
      FROM visit
      UNION ALL SELECT day, hour, 0, 0, 0, 0, ${OWN_COUNTS} FROM event e
    ) begun GROUP BY day, hour`,
};
