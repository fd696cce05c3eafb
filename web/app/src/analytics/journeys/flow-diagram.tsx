import { type CSSProperties, type ReactNode, useState } from 'react';
import { counted } from '../../ui/words.js';
import { formatNumber, formatPercent } from '../shared/formats.js';
import {
  type Anchor,
  type FlowColumn,
  type FlowLink,
  type FlowNode,
  type JourneyStep,
  type Pins,
  REST,
  visitsOf,
} from './flow.js';
import classes from './flow.module.css';
import { StepName } from './step-name.js';

// In pixels. Every node is as high as the next, so the ribbons are drawn without measuring the page.
const NODE_HEIGHT = 58;
const NODE_GAP = 10;
const WIDEST_RIBBON = 46;

interface Props {
  columns: FlowColumn[];
  /** The visits that shares are of. */
  total: number;
  anchor: Anchor;
  pins: Pins;
  onToggle: (distance: number, key: string) => void;
}

const SIDES = ['from', 'to'] as const;
type Side = (typeof SIDES)[number];

/** The links that share a node with this one, itself included. */
const besides = (link: FlowLink, side: Side, links: FlowLink[]): FlowLink[] =>
  links.filter((other) => other[side] === link[side]);

function headingOf(distance: number, anchor: Anchor): string {
  if (distance === 0) return anchor === 'start' ? 'Start' : 'End';
  return `${counted(distance, 'step')} ${anchor === 'start' ? 'later' : 'before'}`;
}

/** Lists of buttons, one list a step, with ribbons between them. On a phone the lists stand below each other. */
export function FlowDiagram({ columns, total, anchor, pins, onToggle }: Props): ReactNode {
  const [lit, setLit] = useState<{ column: number; row: number }>();
  const busiest = Math.max(
    ...columns.flatMap(({ links }) =>
      SIDES.flatMap((side) => links.map((link) => visitsOf(besides(link, side, links)))),
    ),
  );
  const rowLitIn = (column: number): number | undefined => (lit?.column === column ? lit.row : undefined);

  return (
    <div
      className={classes.flow}
      style={{ '--node-height': `${NODE_HEIGHT}px`, '--node-gap': `${NODE_GAP}px` } as CSSProperties}
    >
      {columns.map(({ distance, nodes, visits, isPartial, links }, column) => (
        <div key={distance} role="group" aria-label={headingOf(distance, anchor)} className={classes.column}>
          <p>
            <b>{headingOf(distance, anchor)}</b> {isPartial && 'at least '}
            {counted(visits, 'visit')}
          </p>
          <ol>
            {nodes.map((node, row) => (
              <li
                key={node.key}
                style={{ '--share': node.visits / visits } as CSSProperties}
                onPointerEnter={() => setLit({ column, row })}
                onPointerLeave={() => setLit(undefined)}
                onFocus={() => setLit({ column, row })}
                onBlur={() => setLit(undefined)}
              >
                {node.key === REST ? (
                  <div className={classes.node}>
                    {counted(node.steps.length, 'other')}
                    <Figures node={node} of={total} anchor={anchor} />
                  </div>
                ) : (
                  <button
                    type="button"
                    className={classes.node}
                    aria-pressed={pins.get(distance) === node.key}
                    onClick={() => onToggle(distance, node.key)}
                  >
                    <StepName step={node.steps[0] as JourneyStep} />
                    <Figures node={node} of={total} anchor={anchor} />
                  </button>
                )}
              </li>
            ))}
          </ol>
          {links.length > 0 && (
            <Ribbons
              links={links}
              scale={WIDEST_RIBBON / busiest}
              isLit={({ from, to }) => from === rowLitIn(column) || to === rowLitIn(column + 1)}
            />
          )}
        </div>
      ))}
    </div>
  );
}

function Figures({ node: { visits, stopped }, of, anchor }: { node: FlowNode; of: number; anchor: Anchor }): ReactNode {
  return (
    <span className={classes.figures}>
      <span>
        <b>{formatNumber(visits)}</b> {formatPercent(visits / of)}
      </span>{' '}
      {stopped > 0 && `${formatNumber(stopped)} ${anchor === 'start' ? 'left' : 'began'}`}
    </span>
  );
}

interface RibbonsProps {
  links: FlowLink[];
  /** Pixels a visit. */
  scale: number;
  isLit: (link: FlowLink) => boolean;
}

function Ribbons({ links, scale, isLit }: RibbonsProps): ReactNode {
  /** A node's ribbons lie side by side around its middle. */
  function topOf(link: FlowLink, side: Side): number {
    const atNode = besides(link, side, links);
    const above = visitsOf(atNode.slice(0, atNode.indexOf(link)));
    return link[side] * (NODE_HEIGHT + NODE_GAP) + NODE_HEIGHT / 2 + (above - visitsOf(atNode) / 2) * scale;
  }
  return (
    <svg aria-hidden className={classes.ribbons} height={1} viewBox="0 0 2 1" preserveAspectRatio="none">
      {links.map((link) => {
        const [left, right, width] = [topOf(link, 'from'), topOf(link, 'to'), link.visits * scale];
        return (
          <path
            key={`${link.from} ${link.to}`}
            data-lit={isLit(link) || undefined}
            d={`M0 ${left}C1 ${left} 1 ${right} 2 ${right}v${width}C1 ${right + width} 1 ${left + width} 0 ${left + width}z`}
          />
        );
      })}
    </svg>
  );
}
