import { isId } from '../../platform/http/fields.js';
import { Problem } from '../../platform/http/problem.js';
import { asSortedSet } from '../../rules/canonical-conditions.js';
import { canonicalPath } from '../../rules/canonical-path.js';
import type { ScrubOptions } from '../../scrubbing/paths.js';
import { canonicalFilter } from '../../stats/query/to-reading.js';
import { refuseUnlessKept } from '../../stats/query/what-combines.js';
import { OTHER } from '../../day-close/traffic/columns.js';
import type { WidgetQueryDto } from './widget-query.dto.js';
import { mapRules, type WidgetQuery } from './widget-query.js';

export function canonicalQuery(input: WidgetQueryDto, options: ScrubOptions): WidgetQuery {
  const query = mapRules({ ...input } as WidgetQuery, (id) => {
    if (isId(id)) return id.toLowerCase();
    throw Problem.invalid({ field: 'query', message: 'must name a rule by its id' });
  });
  if (query.type === 'journeys') {
    const { start } = query;
    const isPage = start && !/^(rule|event):./.test(start);
    return {
      type: 'journeys',
      start: isPage ? canonicalPath(start, 'equals', options, 'query.start') : start || undefined,
    };
  }
  if (query.type !== 'stats') return query;
  refuseUnlessKept(query);

  const filters = (query.filters ?? []).map(canonicalFilter).map(({ field, op, value }, index) => {
    const isPath = /^(path|entryPath|exitPath)$/.test(field) && value !== null && value !== OTHER;
    return { field, op, value: isPath ? canonicalPath(value, op, options, `query.filters.${index}.value`) : value };
  });
  const unlessEmpty = <Entry>(list: Entry[]): Entry[] | undefined => (list.length > 0 ? list : undefined);
  return {
    ...query,
    metrics: [...new Set(query.metrics)],
    groupBy: unlessEmpty([...new Set(query.groupBy)]),
    filters: unlessEmpty(asSortedSet(filters, ({ field, op, value }) => [field, op, value])),
  };
}
