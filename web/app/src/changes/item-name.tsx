import type { ReactNode } from 'react';
import { labelOf } from '../ui/words.js';
import classes from './changes.module.css';

export function ItemName({ item }: { item: { kind: string; name: string } }): ReactNode {
  return (
    <span className={classes.itemName}>
      <span>{labelOf(item.kind)}</span> <bdi>{item.name}</bdi>
    </span>
  );
}
