import { FUNNEL } from '../../funnels/funnel.kind.js';
import { conditionsInWords } from '../../rules/conditions.js';
import { RULE } from '../../rules/rule.kind.js';
import type { NameOf, Reference } from '../../setup-runs/items/item-kind.js';
import type { Filter, Question } from '../../stats/query/question.js';

export const CHARTS = ['number', 'line', 'area', 'bar', 'pie', 'table'] as const;
export type Chart = (typeof CHARTS)[number];

export type WidgetQuery =
  | ({ type: 'stats'; chart?: Chart } & Question)
  | { type: 'funnel'; funnelId: string }
  | { type: 'journeys'; start?: string }
  | { type: 'clickProblems' };

const RULE_START = 'rule:';

/** The query with `replace` applied to each rule that it names. */
export function mapRules<Query extends { filters?: Filter[]; start?: string; type: string }>(
  query: Query,
  replace: (rule: string) => string,
): Query {
  const { filters, start } = query;
  if (start?.startsWith(RULE_START)) return { ...query, start: RULE_START + replace(start.slice(RULE_START.length)) };
  if (!filters) return query;
  const replaced = (filter: Filter): Filter =>
    filter.field === 'rule' && filter.value !== null ? { ...filter, value: replace(filter.value) } : filter;
  return { ...query, filters: filters.map(replaced) };
}

export function referencesOfQuery(query: WidgetQuery): Reference[] {
  if (query.type === 'funnel') return [{ kind: FUNNEL.name, id: query.funnelId }];
  const references: Reference[] = [];
  mapRules(query, (id) => {
    references.push({ kind: RULE.name, id });
    return id;
  });
  return references;
}

export function queryInWords(stored: WidgetQuery, nameOf: NameOf): string {
  const query = mapRules(stored, nameOf);
  switch (query.type) {
    case 'funnel':
      return `the funnel ${nameOf(query.funnelId)}`;
    case 'journeys':
      return query.start ? `journeys from ${query.start.replace(/^(rule|event):/, '$1 ')}` : 'journeys';
    case 'clickProblems':
      return 'click problems';
    case 'stats': {
      const { metrics, groupBy, filters, chart } = query;
      const parts = [groupBy && `by ${groupBy.join(' and ')}`, filters && `where ${conditionsInWords(filters)}`];
      return [metrics.join(', '), ...parts, chart && `as ${chart}`].filter(Boolean).join(' ');
    }
  }
}
