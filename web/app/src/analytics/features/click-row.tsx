import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { counted } from '../../ui/words.js';
import { InexactMark } from '../shared/marks.js';
import { type ClickedElement, elementName } from './conditions.js';
import classes from './features.module.css';

interface Props {
  title: ReactNode;
  details: ReactNode;
  /** Missing while they load. */
  counts: { clicks: number; visitors: number } | undefined;
  exact: boolean;
  /** The row's controls. */
  children?: ReactNode;
}

export function ClickRow({ title, details, counts, exact, children }: Props): ReactNode {
  return (
    <li className={classes.row}>
      <div className={classes.subject}>
        <div>{title}</div>
        <small>{details}</small>
      </div>
      {counts && (
        <div className={classes.counts}>
          <div>{counted(counts.clicks, 'click')}</div>{' '}
          <small>
            {!exact && counts.visitors > 0 && <InexactMark />}
            {counted(counts.visitors, 'visitor')}
          </small>
        </div>
      )}
      {children && <div className={classes.controls}>{children}</div>}
    </li>
  );
}

function whereItIs({ element: { tag, elementId, track, href, area }, paths, pageCount }: ClickedElement): string {
  const pages = pageCount > 1 ? `${paths[0]} and ${counted(pageCount - 1, 'more page')}` : paths[0];
  const parts = [
    `${tag ?? 'element'}${elementId ? `#${elementId}` : ''}`,
    track && `[${track}]`,
    href && `to ${href}`,
    area && `in ${area}`,
    pages && `on ${pages}`,
  ];
  return parts.filter(Boolean).join(' ');
}

export function ElementRow({
  item,
  ...props
}: Pick<Props, 'exact' | 'children'> & { item: ClickedElement }): ReactNode {
  const title = (
    <>
      <bdi>{elementName(item)}</bdi>
      {item.rules.map(({ id, name }) => (
        <Badge key={id} component="span" ml={6} maw="12rem">
          {name}
        </Badge>
      ))}
    </>
  );
  return <ClickRow title={title} details={whereItIs(item)} counts={item} {...props} />;
}
