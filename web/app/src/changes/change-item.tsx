import { Badge, VisuallyHidden } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { labelOf } from '../ui/words.js';
import classes from './changes.module.css';
import { fieldText } from './field-text.js';
import type { Change } from './runs.js';

const ACTIONS = {
  create: { label: 'Created', color: 'brand' },
  update: { label: 'Changed', color: 'blue' },
  delete: { label: 'Deleted', color: 'red' },
} as const;

interface Props {
  change: Change;
  title: ReactNode;
  /** Whether the field that names a created or deleted item is listed, where the title does not say it. */
  withName?: boolean;
  /** The change's controls. */
  children?: ReactNode;
}

/** One change, as a list item: what it did, and each field before and after. */
export function ChangeItem({ change, title, withName, children }: Props): ReactNode {
  const { action, name, undone } = change;
  const fields = change.fields
    .filter(({ before, after }) => withName || action === 'update' || (after ?? before) !== name)
    .map(({ field, before, after }) => ({ field, before: fieldText(field, before), after: fieldText(field, after) }));
  return (
    <li>
      <Badge color={ACTIONS[action].color} className={classes.action}>
        {ACTIONS[action].label}
      </Badge>
      <div className={classes.changeTitle}>
        {title}
        {undone && <Badge color="gray">Undone</Badge>}
      </div>
      <div>{children}</div>
      {fields.length > 0 && (
        <dl className={classes.fields}>
          {fields.map(({ field, before, after }) => (
            <Fragment key={field}>
              <dt>{labelOf(field)}</dt>
              <dd>{action === 'update' ? <BeforeAndAfter before={before} after={after} /> : (after ?? before)}</dd>
            </Fragment>
          ))}
        </dl>
      )}
    </li>
  );
}

function BeforeAndAfter({ before, after }: { before: string | null; after: string | null }): ReactNode {
  return (
    <span className={classes.difference}>
      <VisuallyHidden>from</VisuallyHidden>
      <span>
        <del>{before}</del>
      </span>
      <span>
        <IconArrowRight size={14} aria-hidden />
        <VisuallyHidden>to</VisuallyHidden>
        <ins>{after}</ins>
      </span>
    </span>
  );
}
