import { mapRules, type WidgetQuery } from '../dashboards/widgets/widget-query.js';
import type { Step } from '../funnels/steps.js';
import { groupBy } from '../platform/group-by.js';
import { asSortedSet } from '../rules/canonical-conditions.js';
import { keysOf } from './keys.js';
import type { SetupDto, SetupQueryDto, SetupStepDto } from './setup.dto.js';
import type { StoredSetup } from './stored-setup.js';

/** Fields are spelled out in their reading order, because the database keeps JSON keys in an order of its own. */
export function exportSetup({ rules, funnels, dashboards, widgets, annotations }: StoredSetup): SetupDto {
  const keys = new Map([...keysOf(rules), ...keysOf(funnels)]);
  const widgetsOf = groupBy(widgets, ({ dashboardId }) => dashboardId);
  const keyOf = (id: string): string => keys.get(id) as string;

  const exportStep = (step: Step): SetupStepDto =>
    step.type === 'rule' ? { type: 'rule', rule: keyOf(step.ruleId) } : Object.assign({ type: step.type }, step);

  const exportQuery = (query: WidgetQuery): SetupQueryDto => {
    if (query.type === 'funnel') return { type: 'funnel', funnel: keyOf(query.funnelId) };
    const keyed = mapRules(query, keyOf);
    if (keyed.type !== 'stats') return keyed;
    // Stored filters are sorted by ids, which differ between projects.
    const filters = keyed.filters && asSortedSet(keyed.filters.map(inReadingOrder), (filter) => filter);
    return { type: 'stats', metrics: keyed.metrics, groupBy: keyed.groupBy, filters, chart: keyed.chart };
  };

  return {
    rules: rules.map(({ id, name, conditions }) => ({
      key: keyOf(id),
      name,
      conditions: conditions.map(inReadingOrder),
    })),
    funnels: funnels.map(({ id, name, steps }) => ({ key: keyOf(id), name, steps: steps.map(exportStep) })),
    dashboards: dashboards.map(({ id, name, description }) => ({
      name,
      description,
      widgets: (widgetsOf.get(id) ?? []).map(({ title, query, layout: { x, y, w, h } }) => ({
        title,
        query: exportQuery(query),
        layout: { x, y, w, h },
      })),
    })),
    annotations: annotations.map(({ day, text }) => ({ day, text })),
  };
}

const inReadingOrder = <Entry extends { field: string; op: string; value: unknown }>({
  field,
  op,
  value,
}: Entry): Entry => ({ field, op, value }) as Entry;
