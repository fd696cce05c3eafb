import type { Schemas } from '../../api/client.js';

export type Journey = Schemas['JourneyDto'];
export type Report = Schemas['JourneysDto'];
export type JourneyStep = Schemas['JourneyStepDto'];

/** Journeys are lined up at their start, or at their end. */
export type Anchor = 'start' | 'end';

/** The step that is chosen in some columns, by its key. */
export type Pins = ReadonlyMap<number, string>;

export interface FlowNode {
  key: string;
  /** The commonest steps have a node each, and the rest share one. */
  steps: JourneyStep[];
  visits: number;
  /** Visits with no further step away from the anchor: they ended here, or began here. */
  stopped: number;
}

export interface FlowLink {
  /** Rows in this column and in the next. */
  from: number;
  to: number;
  visits: number;
}

export interface FlowColumn {
  /** Steps away from the anchor. */
  distance: number;
  nodes: FlowNode[];
  /** Visits that got this far. */
  visits: number;
  /** Rare journeys are left out, so its counts are lower bounds. */
  isPartial: boolean;
  links: FlowLink[];
}

export const REST = 'rest';

const keyOf = ({ type, name, ruleId }: JourneyStep): string => `${type}:${ruleId ?? name}`;

export const visitsOf = (list: { visits: number }[]): number => list.reduce((sum, { visits }) => sum + visits, 0);

const stepAt = ({ steps }: Journey, distance: number, anchor: Anchor): JourneyStep | undefined =>
  steps.at(anchor === 'start' ? distance : -1 - distance);

export const through = (journeys: Journey[], pins: Pins, anchor: Anchor): Journey[] =>
  journeys.filter((journey) =>
    [...pins].every(([distance, key]) => {
      const step = stepAt(journey, distance, anchor);
      return step && keyOf(step) === key;
    }),
  );

const MOST_NODES = 7;

/** Journeys of one step more tell who went no further. After the last column that is not known. */
function nodesAt(distance: number, anchor: Anchor, journeys: Journey[], longer: Journey[]): FlowNode[] {
  const nodes = new Map<string, FlowNode>();
  for (const journey of journeys) {
    const step = stepAt(journey, distance, anchor);
    if (!step) continue;
    const key = keyOf(step);
    const node = nodes.get(key) ?? { key, steps: [step], visits: 0, stopped: 0 };
    node.visits += journey.visits;
    nodes.set(key, node);
  }
  for (const journey of longer.filter(({ steps }) => steps.length === distance + 1)) {
    const node = nodes.get(keyOf(stepAt(journey, distance, anchor) as JourneyStep));
    if (node) node.stopped += journey.visits;
  }
  const ranked = [...nodes.values()].sort((one, other) => other.visits - one.visits);
  if (ranked.length <= MOST_NODES) return ranked;
  const rest = ranked.splice(MOST_NODES - 1);
  const stopped = rest.reduce((sum, node) => sum + node.stopped, 0);
  return [...ranked, { key: REST, steps: rest.flatMap(({ steps }) => steps), visits: visitsOf(rest), stopped }];
}

function linksBetween(left: FlowColumn, right: FlowColumn, anchor: Anchor, journeys: Journey[]): FlowLink[] {
  function rowOf(journey: Journey, { distance, nodes }: FlowColumn): number {
    const step = stepAt(journey, distance, anchor);
    return step ? nodes.findIndex(({ key }) => key === keyOf(step) || key === REST) : -1;
  }
  const links: FlowLink[] = [];
  for (const journey of journeys) {
    const [from, to] = [rowOf(journey, left), rowOf(journey, right)];
    if (from < 0 || to < 0) continue;
    const link = links.find((other) => other.from === from && other.to === to);
    if (link) link.visits += journey.visits;
    else links.push({ from, to, visits: journey.visits });
  }
  return links.sort((one, other) => one.from - other.from || one.to - other.to);
}

/**
 * The diagram's columns, in the order in which their steps were taken, from the reports of 1, 2, 3… steps. A report
 * lists only its commonest journeys, so each column reads the shortest one that can tell it, which leaves out least.
 */
export function flowOf(reports: Report[], anchor: Anchor, pins: Pins): FlowColumn[] {
  const reportAt = (distance: number): Report | undefined => reports[Math.max(distance, ...pins.keys())];
  const journeysAt = (distance: number): Journey[] => through(reportAt(distance)?.items ?? [], pins, anchor);

  const outward = reports
    .map((_, distance): FlowColumn => {
      const { items, totalVisits } = reportAt(distance) as Report;
      const nodes = nodesAt(distance, anchor, journeysAt(distance), journeysAt(distance + 1));
      return { distance, nodes, visits: visitsOf(nodes), isPartial: visitsOf(items) < totalVisits, links: [] };
    })
    .filter(({ nodes }) => nodes.length > 0);

  return (anchor === 'start' ? outward : outward.toReversed()).map((column, index, columns) => {
    const next = columns[index + 1];
    if (!next) return column;
    return {
      ...column,
      links: linksBetween(column, next, anchor, journeysAt(Math.max(column.distance, next.distance))),
    };
  });
}
