import { Box, Group, Loader, Text, ThemeIcon } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface Props {
  done: boolean;
  title: string;
  description: ReactNode;
  /** The next step, offered once it is done. */
  children?: ReactNode;
}

/** Something that the page waits for, and announces when it happens. */
export function LiveCheck({ done, title, description, children }: Props): ReactNode {
  return (
    <Group gap="sm">
      <Group role="status" gap="sm" wrap="nowrap" flex="1 1 16rem" miw={0}>
        <ThemeIcon size={36} radius="xl" variant={done ? 'filled' : 'light'} color={done ? 'brand' : 'gray'}>
          {done ? <IconCheck size={20} aria-hidden /> : <Loader type="dots" size={20} color="currentColor" />}
        </ThemeIcon>
        <Box miw={0}>
          <Text fw={600}>{title}</Text>
          <Text size="sm" c="dimmed">
            {description}
          </Text>
        </Box>
      </Group>
      {done && children && <Group gap="xs">{children}</Group>}
    </Group>
  );
}
