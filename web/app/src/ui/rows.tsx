import { Box, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './ui.module.css';

/** A ruled list that, unlike a table, wraps on phones. */
export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className={classes.rows}>
      {children}
    </ul>
  );
}

interface RowProps {
  title: string;
  badges?: ReactNode;
  details?: ReactNode;
  /** The row's controls. */
  children?: ReactNode;
}

export function Row({ title, badges, details, children }: RowProps): ReactNode {
  return (
    <li>
      <Box flex="1 1 11rem" miw={0}>
        <Group gap="2px 8px">
          <Text fw={600} miw={0}>
            {title}
          </Text>
          {badges}
        </Group>
        <Text component="div" size="sm" c="dimmed">
          {details}
        </Text>
      </Box>
      {children && <Group gap="xs">{children}</Group>}
    </li>
  );
}
