import { Box, Card, Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  description?: ReactNode;
  /** Shown beside the title. */
  action?: ReactNode;
  children?: ReactNode;
}

/** A titled card. */
export function Section({ title, description, action, children }: Props): ReactNode {
  return (
    <Card component="section" aria-label={title}>
      <Group justify="space-between" gap="sm" mb={children ? 'md' : 0}>
        <Box flex="1 1 16rem" miw={0}>
          <Title order={2}>{title}</Title>
          {description && (
            <Text size="sm" c="dimmed" mt={2}>
              {description}
            </Text>
          )}
        </Box>
        {action}
      </Group>
      {children}
    </Card>
  );
}
