import {
  ELEMENT,
  PAGE,
  VISIT_ATTRIBUTES,
  type VisitAttribute,
  VISITOR_ATTRIBUTES,
} from '../../day-close/traffic/columns.js';

/** What an event has, and not its visit. It selects events, and through them the visits that have one. */
export type Selector = (typeof PAGE | typeof ELEMENT)[number] | 'query' | 'hour' | 'event' | 'prop_value';
export type Column = Selector | VisitAttribute;

/** Which events are counted. `rule` and `prop` count them once for each subject: a rule's key, or a property's. */
export type Scope = 'all' | 'custom' | 'prop' | 'click' | 'rule';

/** One way in which a day is summed up: a cell of totals for each combination of the columns' values. */
export interface Breakdown {
  scope: Scope;
  selectors: readonly Selector[];
  attributes: readonly VisitAttribute[];
}

/** Breakdowns that select the same events, and so are computed together. */
export interface Family {
  scope: Scope;
  selectors: readonly Selector[];
  breakdowns: Breakdown[];
}

const includes = (list: readonly string[], column: string): boolean => list.includes(column);
export const isAttribute = (column: string): column is VisitAttribute => includes(VISIT_ATTRIBUTES, column);
export const isFixedPerVisitor = (column: string): boolean => includes(VISITOR_ATTRIBUTES, column);

const COMBINING = VISIT_ATTRIBUTES.filter((attribute) => attribute !== 'exit_path');
const oneByOne = (attributes: readonly VisitAttribute[]): VisitAttribute[][] => attributes.map((one) => [one]);
const ANY_ONE = oneByOne(VISIT_ATTRIBUTES);

function family(scope: Scope, selectors: Selector[], ...combined: (readonly VisitAttribute[])[]): Family {
  return { scope, selectors, breakdowns: [[], ...combined].map((attributes) => ({ scope, selectors, attributes })) };
}

/** All that a closed day keeps for reports. A page goes with one attribute at most: more would be a visitor's trail. */
export const FAMILIES: Family[] = [
  family(
    'all',
    [],
    ...ANY_ONE,
    // No visitor is in two cells that differ only in these, so summing over them is exact.
    VISITOR_ATTRIBUTES,
    ...COMBINING.filter((one) => !isFixedPerVisitor(one)).map((one) => [...VISITOR_ATTRIBUTES, one]),
    ...COMBINING.map((one) => ['exit_path', one] as const),
    COMBINING,
  ),
  family('all', ['host']),
  family('all', ['path']),
  family('all', ['query']),
  family('all', [...PAGE], ...oneByOne(COMBINING.filter((one) => one !== 'entry_path'))),
  family('all', [...PAGE, 'query']),
  family('all', [...PAGE, 'hour']),
  family('all', ['hour'], ...ANY_ONE),
  family('custom', ['event'], ...ANY_ONE, VISITOR_ATTRIBUTES, COMBINING),
  family('custom', ['event', ...PAGE]),
  family('custom', ['event', 'hour']),
  family('prop', ['prop_value']),
  family('prop', ['event', 'prop_value']),
  family('click', [...ELEMENT]),
  family('click', [...ELEMENT, ...PAGE]),
  family('rule', [], ...ANY_ONE),
  family('rule', [...PAGE]),
  family('rule', ['hour']),
];

export const columnsOf = ({ selectors, attributes }: Breakdown): Column[] => [...selectors, ...attributes];

/** Fewest columns first. */
export const BREAKDOWNS = FAMILIES.flatMap(({ breakdowns }) => breakdowns).sort(
  (one, other) => columnsOf(one).length - columnsOf(other).length,
);

/** Revenue has cells of its own, one for each currency. */
export type Ledger = 'counts' | 'revenue';

export const hasRevenue = (scope: Scope): boolean => scope !== 'click' && scope !== 'rule';

/** As stored in `day_total.breakdown`. */
export function nameOf(breakdown: Breakdown, ledger: Ledger): string {
  const attributes = breakdown.attributes === COMBINING ? ['visit'] : breakdown.attributes;
  const selectors = breakdown.selectors.filter((selector) => !includes(ELEMENT, selector));
  return [ledger === 'revenue' ? `${breakdown.scope} revenue` : breakdown.scope, ...selectors, ...attributes].join(' ');
}

/** The smallest breakdown that has all the columns. */
export function findBreakdown(scope: Scope, columns: readonly Column[]): Breakdown | undefined {
  return BREAKDOWNS.find(
    (breakdown) => breakdown.scope === scope && columns.every((column) => columnsOf(breakdown).includes(column)),
  );
}
