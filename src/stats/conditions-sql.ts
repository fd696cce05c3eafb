import type { SqlValues } from '../day-close/sql-values.js';
import type { Condition, Op } from '../rules/conditions.js';
import { clickTest } from './event-tests.js';

const likeLiterally = (text: string): string => text.replace(/[\\%_]/g, '\\$&');

/** `satisfies` in SQL. An absent value differs from every value but `null`. */
export function comparisonSql(column: string, op: Op, value: string | null, values: SqlValues): string {
  if (value === null) return `${column} IS ${op === 'notEquals' ? 'NOT NULL' : 'NULL'}`;
  switch (op) {
    case 'equals':
      return `${column} = ${values.add(value)}`;
    case 'notEquals':
      return `${column} IS DISTINCT FROM ${values.add(value)}`;
    case 'contains':
      return `strpos(${column}, ${values.add(value)}) > 0`;
    case 'startsWith':
      return `starts_with(${column}, ${values.add(value)})`;
    case 'matches':
      return `${column} LIKE ${values.add(likeLiterally(value).replaceAll('*', '%'))}`;
  }
}

export const readsPage = (conditions: readonly Condition[]): boolean =>
  conditions.some(({ field }) => field === 'host' || field === 'path');

/** `matchesConditions` in SQL, on a cell `alias` of clicks. */
export function conditionsSql(conditions: readonly Condition[], alias: string, values: SqlValues): string {
  const tests = clickTest(conditions).tests.map(({ column, op, value }) =>
    comparisonSql(`${alias}.${column}`, op, value, values),
  );
  return `(${tests.join(' AND ')})`;
}

/** Whether any of the rules matches. Most are one `equals`, and those become one look-up for each column. */
export function anyRuleSql(rules: readonly { conditions: Condition[] }[], alias: string, values: SqlValues): string {
  const wanted = new Map<string, string[]>();
  const others: string[] = [];
  for (const { conditions } of rules) {
    const [test, ...more] = clickTest(conditions).tests;
    if (test?.op !== 'equals' || more.length > 0) others.push(conditionsSql(conditions, alias, values));
    else wanted.set(test.column, [...(wanted.get(test.column) ?? []), test.value]);
  }
  const lookups = [...wanted].map(([column, list]) => `${alias}.${column} = ANY(${values.add(list, 'text[]')})`);
  return `(${[...lookups, ...others].join(' OR ')})`;
}
