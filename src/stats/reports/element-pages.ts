// On which pages clicked elements are, and which rules name them there.
import { compareValues, type Value } from '../../day-close/traffic/coded.js';
import { ELEMENT, PAGE } from '../../day-close/traffic/columns.js';
import { satisfies } from '../../rules/conditions.js';
import type { RuleState } from '../../rules/rule.kind.js';
import { clickTest, type ColumnTest } from '../event-tests.js';
import type { Reading, TotalsRow } from '../totals/reading.js';
import type { TotalsReader } from '../totals/totals-reader.js';

/** The values of `ELEMENT`. */
type ElementKeys = TotalsRow['keys'];

/** An element's clicks on one page. It starts with the values of `PAGE`. */
export type Place = [host: Value, path: Value, clicks: number];

export const ELEMENT_AND_PAGE = [...ELEMENT, ...PAGE];

// Stored text has no control characters, so this one cannot be mistaken for a part of it.
const identityOf = (element: ElementKeys): string => element.join('\x1f');
const IDENTITY_SQL = `array_to_string(ARRAY[${ELEMENT.join(', ')}], chr(31), '')`;

/** For each of the elements, where the clicks of the reading were. */
export async function placesOf(elements: ElementKeys[], reading: Reading, totals: TotalsReader): Promise<Place[][]> {
  if (elements.length === 0) return [];
  const identities = elements.map(identityOf);
  // The elements have passed any test that reads no page.
  const where = reading.where?.columns.includes('path') ? reading.where : undefined;
  const { rows } = await totals.select<{ identity: string; places: Place[] }>(
    { ...reading, groups: ELEMENT_AND_PAGE, measures: ['clicks'], where },
    (cells, values) => `
      SELECT identity, json_agg(json_build_array(host, path, clicks)) AS places
      FROM (SELECT ${IDENTITY_SQL} AS identity, host, path, sum(clicks) AS clicks FROM ${cells} GROUP BY 1, 2, 3) summed
      WHERE identity = ANY(${values.add(identities, 'text[]')}) GROUP BY identity`,
  );
  const byIdentity = new Map(rows.map(({ identity, places }) => [identity, places]));
  return identities.map((identity) => byIdentity.get(identity) ?? []);
}

/** The most clicked first, whatever their hosts. */
export function rankPaths(places: Place[]): string[] {
  const byPath = new Map<string, number>();
  for (const [, path, clicks] of places) if (path) byPath.set(path, (byPath.get(path) ?? 0) + clicks);
  return [...byPath].sort((one, other) => other[1] - one[1] || compareValues(one[0], other[0])).map(([path]) => path);
}

/** Whether a row with these columns passes those of the tests that read one of them. */
function rowTest(tests: ColumnTest[], columns: readonly string[]): (row: readonly unknown[]) => boolean {
  const own = tests.map((test) => ({ ...test, index: columns.indexOf(test.column) })).filter(({ index }) => index >= 0);
  return (row) => own.every(({ index, op, value }) => satisfies(row[index] as Value, op, value));
}

/** Finds the rules that match any of an element's clicks. Each rule is taken apart once, for all elements. */
export function ruleFinder(rules: RuleState[]): (element: ElementKeys, places: Place[]) => RuleState[] {
  const tested = rules.map((rule) => {
    const { tests } = clickTest(rule.conditions);
    return { rule, fitsElement: rowTest(tests, ELEMENT), fitsPlace: rowTest(tests, PAGE) };
  });
  return (element, places) =>
    tested
      .filter(({ fitsElement, fitsPlace }) => fitsElement(element) && places.some(fitsPlace))
      .map(({ rule }) => rule);
}
