import type { SqlValues } from '../../day-close/sql-values.js';
import { IN_VISIT, type Traffic, trafficSql, type VisitAttribute } from '../../day-close/traffic-sql.js';
import { comparisonSql, conditionsSql } from '../../stats/conditions-sql.js';
import type { Definition, ResolvedStep } from '../history/definition.js';

/** What a report can be split by, besides the day. */
export const VISIT_SPLITS = {
  source: 'source',
  utmCampaign: 'utm_campaign',
  entryPath: 'entry_path',
  device: 'device',
  browser: 'browser',
  country: 'country',
} as const satisfies Record<string, VisitAttribute>;

export type VisitSplit = keyof typeof VISIT_SPLITS;

/** The `split` of the counts that are not split. */
export const WHOLE = 'whole';
/** The `split` whose `total` is the number of events that would have filled `step`, had they named a visitor. */
export const WITHOUT_VISITOR = 'withoutVisitor';

const EVENT_TYPES = { page: 'pageview', click: 'click', event: 'custom' } as const;
const CLICK_COLUMNS = 'host, path, tag, folded_text, element_id, href, area, track';

function fillsSql(step: ResolvedStep, values: SqlValues): string {
  if (step.type === 'click') return conditionsSql(step.conditions, 'e', values);
  if (step.type === 'event') return comparisonSql('e.event', 'equals', step.name, values);
  const onHost = step.host ? ` AND ${comparisonSql('e.host', 'matches', step.host, values)}` : '';
  return comparisonSql('e.path', 'matches', step.path, values) + onHost;
}

/** Each event that fills any of the steps, with their numbers. Events that are alike are tested once. */
function hitsSql(steps: ResolvedStep[], values: SqlValues): string {
  const types = [...new Set(steps.map(({ type }) => type))];
  const testsByType = types.map((type) => {
    const tests = steps.flatMap((step, number) =>
      step.type === type ? `CASE WHEN ${fillsSql(step, values)} THEN ${number} END` : [],
    );
    return `WHEN '${EVENT_TYPES[type]}' THEN ARRAY[${tests.join(', ')}]`;
  });
  return `
    alike AS MATERIALIZED (
      SELECT day, array_remove(CASE type ${testsByType.join(' ')} END, NULL) AS filled,
             array_agg(visitor) AS visitors, array_agg(position) AS positions
      FROM event e WHERE type IN (${types.map((type) => `'${EVENT_TYPES[type]}'`).join(', ')})
      GROUP BY day, type, event, ${types.includes('click') ? CLICK_COLUMNS : 'host, path'}
    ), hit AS (
      SELECT day, filled, '<' || array_to_string(filled, '><') || '>' AS marks,
             unnest(visitors) AS visitor, unnest(positions) AS position
      FROM alike WHERE filled <> '{}'
    )`;
}

/**
 * Counts any number of funnels in one pass over the events, for reports on open days and for the close alike. Its rows
 * are `(key, day, split, value, step, total)`: so many visitors got as far as `step`, from 1, and no further.
 *
 * Each visitor's day is written as a trail such as `<0>;<1><4>;<2>`: the steps that each event fills, with `;` between
 * events. Taking steps 0 and 2 in order, with anything in between, is then `LIKE '%<0>%;%<2>%'`.
 */
export function funnelCountsSql(
  traffic: Traffic,
  funnels: Definition[],
  splits: VisitSplit[],
  values: SqlValues,
): string {
  const steps = new Map(funnels.flatMap(({ definition }) => definition).map((step) => [JSON.stringify(step), step]));
  const numberOf = new Map([...steps.keys()].map((step, number) => [step, number]));
  const wanted = funnels.map(({ key, definition }, index) => {
    const numbers = definition.map((step) => numberOf.get(JSON.stringify(step)));
    const marks = numbers.map((number) => `%<${number}>%`);
    return { index, key, numbers, patterns: marks.map((_, last) => marks.slice(0, last + 1).join(';')) };
  });
  const longest = Math.max(...funnels.map(({ definition }) => definition.length));
  const stops = Array.from(
    { length: longest - 1 },
    (_, index) => `WHEN (t.trail LIKE f.patterns[${index + 2}]) IS NOT TRUE THEN ${index + 1}`,
  );
  const attributes = splits.map((split) => VISIT_SPLITS[split]);
  const splitNames = splits.map((split) => `CASE WHEN GROUPING(${VISIT_SPLITS[split]}) = 0 THEN '${split}' END, `);
  const each = (sql: (attribute: string) => string): string => attributes.map(sql).join('');

  return `
    WITH ${trafficSql(traffic, values, attributes)}, ${hitsSql([...steps.values()], values)},
    funnel AS MATERIALIZED (
      SELECT * FROM jsonb_to_recordset(${values.add(JSON.stringify(wanted), 'jsonb')})
        AS funnel (index int, key text COLLATE "C", numbers int[], patterns text[])
    ), trail AS (
      SELECT visitor, string_agg(marks, ';' ORDER BY position) AS trail FROM hit WHERE visitor IS NOT NULL GROUP BY 1
    ), entry AS (
      SELECT day, visitor, number, min(position) AS position
      FROM (SELECT day, visitor, position, unnest(filled) AS number FROM hit WHERE visitor IS NOT NULL) filling
      WHERE number IN (${[...new Set(wanted.map(({ numbers }) => numbers[0]))].join(', ')})
      GROUP BY 1, 2, 3
    ), alike_visitors AS (
      SELECT e.day, e.number, t.trail ${each((attribute) => `, v.${attribute}`)}, count(*)::int AS total
      FROM entry e JOIN trail t USING (visitor) ${splits.length > 0 ? `JOIN visit v ON ${IN_VISIT}` : ''}
      GROUP BY 1, 2, 3 ${each((attribute) => `, v.${attribute}`)}
    ), progress AS (
      SELECT f.index, t.*, CASE ${stops.join(' ')} ELSE ${longest} END AS step
      FROM alike_visitors t JOIN funnel f ON f.numbers[1] = t.number
    )
    SELECT f.key, day, split, value, step, total FROM (
      SELECT index, day, coalesce(${splitNames.join('')} '${WHOLE}') AS split,
             coalesce(NULL::text ${each((attribute) => `, ${attribute}`)}) AS value, step, sum(total)::int AS total
      FROM progress GROUP BY index, day, step, GROUPING SETS (() ${each((attribute) => `, ${attribute}`)})
      UNION ALL
      SELECT index, day, '${WITHOUT_VISITOR}', NULL, step, count(*)::int
      FROM (SELECT day, unnest(filled) AS number FROM hit WHERE visitor IS NULL) unnamed
      JOIN (SELECT index, unnest(numbers) AS number, generate_subscripts(numbers, 1) AS step FROM funnel) s USING (number)
      GROUP BY index, day, step
    ) counts JOIN funnel f USING (index)`;
}
