import { isId } from '../platform/http/fields.js';
import { Problem } from '../platform/http/problem.js';
import { canonicalPath } from '../rules/canonical-path.js';
import type { RuleState } from '../rules/rule.kind.js';
import type { ScrubOptions } from '../scrubbing/paths.js';
import { clickTest, type EventTest } from '../stats/event-tests.js';
import { ruleKey } from '../stats/totals/counted-rules.js';

/** Where journeys start or end. */
export interface Point extends EventTest {
  ruleKey?: string;
}

export function parsePoint(text: string, field: string, rules: RuleState[], options: ScrubOptions): Point {
  if (text.startsWith('/')) {
    const value = canonicalPath(text, 'equals', options, field);
    return { type: 'pageview', tests: [{ column: 'path', op: 'equals', value }] };
  }
  const [, type, name = ''] = /^(rule|event):(.+)$/s.exec(text) ?? [];
  if (type === 'event') return { type: 'custom', tests: [{ column: 'event', op: 'equals', value: name }] };
  if (!isId(name)) throw Problem.invalid({ field, message: 'must be /path, rule:<id> or event:<name>' });

  const rule = rules.find(({ id }) => id === name.toLowerCase());
  if (rule) return { ...clickTest(rule.conditions), ruleKey: ruleKey(rule.conditions) };
  throw new Problem('missing_reference', `This project has no rule ${name}. List its rules to find the id.`);
}
