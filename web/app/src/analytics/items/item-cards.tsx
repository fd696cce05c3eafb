import { Card, Title } from '@mantine/core';
import type { ReactNode, Ref } from 'react';
import classes from './items.module.css';

export function ItemCards({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className={classes.cards}>
      {children}
    </ul>
  );
}

interface Props {
  /** The item's name, as a link to its page. */
  link: ReactNode;
  ref?: Ref<HTMLLIElement>;
  children: ReactNode;
}

export function ItemCard({ link, ref, children }: Props): ReactNode {
  return (
    <Card component="li" ref={ref} className={classes.card}>
      <Title order={2} mb={2}>
        {link}
      </Title>
      {children}
    </Card>
  );
}
