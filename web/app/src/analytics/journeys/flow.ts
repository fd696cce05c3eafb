import type { Schemas } from '../../api/client.js';

export type Journey = Schemas['JourneyDto'];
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
  links: FlowLink[];
}

export const REST = 'rest';

export const keyOf = ({ type, name, ruleId }: JourneyStep): string => `${type}:${ruleId ?? name}`;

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

interface Shape {
  anchor: Anchor;
  /** How many steps were asked for. What follows the last one is not known. */
  length: number;
  rows: number;
}

function nodesAt(journeys: Journey[], distance: number, { anchor, length, rows }: Shape): FlowNode[] {
  const nodes = new Map<string, FlowNode>();
  for (const journey of journeys) {
    const step = stepAt(journey, distance, anchor);
    if (!step) continue;
    const key = keyOf(step);
    const node = nodes.get(key) ?? { key, steps: [step], visits: 0, stopped: 0 };
    node.visits += journey.visits;
    if (journey.steps.length === distance + 1 && distance + 1 < length) node.stopped += journey.visits;
    nodes.set(key, node);
  }
  const ranked = [...nodes.values()].sort((one, other) => other.visits - one.visits);
  if (ranked.length <= rows) return ranked;
  const rest = ranked.splice(rows - 1);
  const stopped = rest.reduce((sum, node) => sum + node.stopped, 0);
  return [...ranked, { key: REST, steps: rest.flatMap(({ steps }) => steps), visits: visitsOf(rest), stopped }];
}

/** The diagram's columns, in the order in which their steps were taken. */
export function flowOf(journeys: Journey[], shape: Shape): FlowColumn[] {
  const outward = Array.from({ length: shape.length }, (_, distance): FlowColumn => {
    const nodes = nodesAt(journeys, distance, shape);
    return { distance, nodes, visits: visitsOf(nodes), links: [] };
  }).filter(({ nodes }) => nodes.length > 0);
  const columns = shape.anchor === 'start' ? outward : outward.toReversed();

  function rowOf(journey: Journey, column: FlowColumn | undefined): number | undefined {
    const step = column && stepAt(journey, column.distance, shape.anchor);
    return step && column.nodes.findIndex(({ key }) => key === keyOf(step) || key === REST);
  }

  for (const [index, column] of columns.entries()) {
    for (const journey of journeys) {
      const from = rowOf(journey, column);
      const to = rowOf(journey, columns[index + 1]);
      if (from === undefined || to === undefined) continue;
      const link = column.links.find((other) => other.from === from && other.to === to);
      if (link) link.visits += journey.visits;
      else column.links.push({ from, to, visits: journey.visits });
    }
    column.links.sort((one, other) => one.from - other.from || one.to - other.to);
  }
  return columns;
}
