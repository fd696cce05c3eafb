import { Button, Card, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Logo } from '../ui/logo.js';
import { PageHeading } from '../ui/page-heading.js';

interface Props {
  title: string;
  description?: ReactNode;
  /** Small print below the card. */
  footer?: ReactNode;
  width?: string;
  children: ReactNode;
}

export function AuthCard({ title, description, footer, width = '27rem', children }: Props): ReactNode {
  return (
    <Stack component="main" maw={width} mx="auto" px="md" pt={{ base: 'xl', sm: '9vh' }} pb="xl" gap="lg">
      <Stack align="center">
        <Logo size={34} />
      </Stack>
      <Card p={{ base: 'lg', xs: 'xl' }}>
        <PageHeading title={title} description={description} />
        {children}
      </Card>
      {footer && (
        <Text size="sm" c="dimmed" ta="center">
          {footer}
        </Text>
      )}
    </Stack>
  );
}

/** For a link or a request that can no longer be used. */
export function DeadEnd({ title, description }: Pick<Props, 'title' | 'description'>): ReactNode {
  return (
    <AuthCard title={title} description={description}>
      <Button component="a" href="/" variant="default">
        Go to Tallyback
      </Button>
    </AuthCard>
  );
}
