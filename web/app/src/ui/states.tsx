import { Button, Group, Skeleton, Stack, Text, ThemeIcon, VisuallyHidden } from '@mantine/core';
import { type Icon, IconAlertTriangle, IconCompass } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { describeError } from '../api/client.js';

export function LoadingState({ rows = 3, height = 44 }: { rows?: number; height?: number }): ReactNode {
  return (
    <Stack role="status" gap="xs">
      <VisuallyHidden>Loading</VisuallyHidden>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} height={height} radius="md" opacity={0.6 - (0.4 * row) / rows} />
      ))}
    </Stack>
  );
}

interface EmptyStateProps {
  icon?: Icon;
  color?: string;
  title: string;
  description?: ReactNode;
  /** What to do next, as buttons. */
  children?: ReactNode;
}

export function EmptyState({ icon: Glyph, color = 'gray', title, description, children }: EmptyStateProps): ReactNode {
  return (
    <Stack align="center" ta="center" gap={4} py={40} px="md">
      {Glyph && (
        <ThemeIcon variant="light" color={color} size={48} radius="xl" mb="xs">
          <Glyph size={24} stroke={1.6} aria-hidden />
        </ThemeIcon>
      )}
      <Text fw={650}>{title}</Text>
      {description && (
        <Text component="div" c="dimmed" size="sm" maw="28rem" style={{ textWrap: 'balance' }}>
          {description}
        </Text>
      )}
      {children && (
        <Group justify="center" gap="xs" mt="sm">
          {children}
        </Group>
      )}
    </Stack>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => unknown }): ReactNode {
  return (
    <div role="alert">
      <EmptyState
        icon={IconAlertTriangle}
        color="red"
        title="This could not be loaded"
        description={describeError(error)}
      >
        {onRetry && (
          <Button variant="default" onClick={() => void onRetry()}>
            Try again
          </Button>
        )}
      </EmptyState>
    </div>
  );
}

export function NotFound({ what = 'page' }: { what?: string }): ReactNode {
  return (
    <EmptyState
      icon={IconCompass}
      title={`There is no such ${what}`}
      description="It may have been deleted, or you may not have access to it."
    >
      <Button component={Link} to="/" variant="default">
        Go to all projects
      </Button>
    </EmptyState>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  /** Shown in place of the usual grey rows. */
  loading?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** A query's loading state, its error with a way to retry, or its data. */
export function Loaded<Data>({ query, loading = <LoadingState />, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : loading;
}
