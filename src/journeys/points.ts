import type { SqlValues } from '../day-close/sql-values.js';
import { isId } from '../platform/http/fields.js';
import { Problem } from '../platform/http/problem.js';
import { canonicalPath } from '../rules/canonical-path.js';
import type { Condition } from '../rules/conditions.js';
import type { RuleState } from '../rules/rule.kind.js';
import type { ScrubOptions } from '../scrubbing/paths.js';
import { conditionsSql } from '../stats/conditions-sql.js';

/** Where journeys start or end. */
export type Point =
  { type: 'pageview'; path: string } | { type: 'custom'; name: string } | { type: 'click'; conditions: Condition[] };

export function parsePoint(text: string, field: string, rules: RuleState[], options: ScrubOptions): Point {
  if (text.startsWith('/')) return { type: 'pageview', path: canonicalPath(text, 'equals', options, field) };
  const [, type, name = ''] = /^(rule|event):(.+)$/s.exec(text) ?? [];
  if (type === 'event') return { type: 'custom', name };
  if (!isId(name)) throw Problem.invalid({ field, message: 'must be /path, rule:<id> or event:<name>' });

  const rule = rules.find(({ id }) => id === name.toLowerCase());
  if (rule) return { type: 'click', conditions: rule.conditions };
  throw new Problem('missing_reference', `This project has no rule ${name}. List its rules to find the id.`);
}

/** Whether the step `s` is the point. */
export function isPointSql(point: Point, values: SqlValues): string {
  const ofType = `s.type = '${point.type}'`;
  if (point.type === 'click') return `${ofType} AND ${conditionsSql(point.conditions, 's', values)}`;
  return `${ofType} AND ${point.type === 'custom' ? `s.event = ${values.add(point.name)}` : `s.path = ${values.add(point.path)}`}`;
}
