import type { SqlValues } from '../day-close/sql-values.js';
import { type Condition, foldText, type Op } from '../rules/conditions.js';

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

/** `matchesConditions` in SQL, on a row `alias` with the columns of `open_event`. It does not test the event's type. */
export function conditionsSql(conditions: readonly Condition[], alias: string, values: SqlValues): string {
  const tests = conditions.map(({ field, op, value }) =>
    field === 'text'
      ? comparisonSql(`${alias}.folded_text`, op, foldText(value), values)
      : comparisonSql(`${alias}.${field === 'elementId' ? 'element_id' : field}`, op, value, values),
  );
  return `(${tests.join(' AND ')})`;
}
