import { Box, Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  description?: ReactNode;
  /** The page's own controls, shown beside the title. */
  children?: ReactNode;
}

/** Every page starts with one. It also names the browser's tab. */
export function PageHeading({ title, description, children }: Props): ReactNode {
  return (
    <Group justify="space-between" align="flex-start" gap="sm" mb="lg">
      <title>{`${title} · Tallyback`}</title>
      <Box flex="1 1 16rem" miw={0}>
        <Title order={1}>{title}</Title>
        {description && (
          <Text component="div" c="dimmed" mt={4} maw="44rem">
            {description}
          </Text>
        )}
      </Box>
      {children && <Group gap="xs">{children}</Group>}
    </Group>
  );
}
