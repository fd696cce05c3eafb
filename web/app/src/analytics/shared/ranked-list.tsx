import type { CSSProperties, ReactNode } from 'react';
import classes from './ranked-list.module.css';

interface RankedRow {
  key: string;
  label: string;
  /** Sets the bar's length, against the largest. */
  size: number;
  /** One for each of the list's columns. */
  figures: ReactNode[];
  /** Makes the row a button. */
  onSelect?: () => void;
}

interface Props {
  /** The heading over the labels, such as "Page". */
  heading: string;
  columns: string[];
  rows: RankedRow[];
  /** What selecting a row does, for its button's name: "Filter by". */
  action?: string;
}

export function RankedList({ heading, columns, rows, action }: Props): ReactNode {
  const largest = Math.max(...rows.map(({ size }) => size)) || 1;
  return (
    <table aria-label={heading} className={classes.list}>
      <thead>
        <tr>
          {[heading, ...columns].map((column, index) => (
            <th key={index} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, label, size, figures, onSelect }) => (
          <tr key={key}>
            <th scope="row" title={label} style={{ '--share': Math.max(size, 0) / largest } as CSSProperties}>
              {onSelect ? (
                <button type="button" aria-label={action && `${action} ${label}`} onClick={onSelect}>
                  <bdi>{label}</bdi>
                </button>
              ) : (
                <span>
                  <bdi>{label}</bdi>
                </span>
              )}
            </th>
            {figures.map((figure, index) => (
              <td key={index}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
