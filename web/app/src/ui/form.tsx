import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { ProblemAlert } from './problem-alert.js';
import type { Submission } from './use-api-form.js';

interface Props {
  submission: Submission;
  /** The submit button's label. Without it the form is only to be read, and has no button. */
  action?: string;
  disabled?: boolean;
  /** In a dialog: adds a Cancel button. */
  onCancel?: () => void;
  children: ReactNode;
}

export function Form({ submission, action, disabled, onCancel, children }: Props): ReactNode {
  return (
    <form onSubmit={submission.onSubmit}>
      <Stack>
        {children}
        <ProblemAlert error={submission.error} />
        {action && (
          <Group justify={onCancel ? 'flex-end' : 'flex-start'} gap="xs" mt={4}>
            {onCancel && (
              <Button variant="default" onClick={onCancel}>
                Cancel
              </Button>
            )}
            <Button type="submit" disabled={disabled} loading={submission.isPending}>
              {action}
            </Button>
          </Group>
        )}
      </Stack>
    </form>
  );
}
