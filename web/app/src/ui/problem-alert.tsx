import { Alert } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { describeError } from '../api/client.js';

/** Why a write was refused. Without an error it shows nothing. */
export function ProblemAlert({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle aria-hidden />} p="sm">
      {describeError(error)}
    </Alert>
  );
}
