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

const TAG_WORDS = new Map(Object.entries({ a: 'Link', button: 'Button', form: 'Form', img: 'Image', input: 'Input' }));

function whereItIs({ element: { tag, elementId, track, href, area }, paths, pageCount }: ClickedElement): string {
  const kind = TAG_WORDS.get(tag ?? '') ?? `<${tag ?? 'element'}>`;
  const parts = [
    href ? `${kind} to ${href}` : kind,
    elementId && `#${elementId}`,
    track && `data-track ${track}`,
    area && area !== 'main' && `in ${area}`,
    pageCount > 0 && `on ${pageCount > 1 ? counted(pageCount, 'page') : paths[0]}`,
  ];
  return parts.filter(Boolean).join(' · ');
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
  const details = <span title={`Most clicked on ${item.paths.join(', ')}`}>{whereItIs(item)}</span>;
  return <ClickRow title={title} details={details} counts={item} {...props} />;
}
