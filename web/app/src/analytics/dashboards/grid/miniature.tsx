import type { CSSProperties, ReactNode } from 'react';
import type { Widget } from '../widgets/widget-data.js';
import classes from './grid.module.css';
import { placesOf, shown } from './places.js';

const ROWS = 8;

/** The top of a dashboard as titled tiles. */
export function Miniature({ widgets }: { widgets: Widget[] }): ReactNode {
  const tiles = shown(placesOf(widgets)).filter(({ y }) => y < ROWS - 1);
  return (
    <div className={classes.miniature} style={{ '--rows': ROWS } as CSSProperties} aria-hidden>
      {tiles.map(({ i, x, y, w, h }) => (
        <span key={i} style={{ gridArea: `${y + 1} / ${x + 1} / span ${Math.min(h, ROWS - y)} / span ${w}` }}>
          {widgets.find(({ id }) => id === i)?.title}
        </span>
      ))}
    </div>
  );
}
