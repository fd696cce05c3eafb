import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { pauseReads, resumeReads } from '../api/pause-reads.js';
import { Dialog } from './dialog.js';
import { ProblemAlert } from './problem-alert.js';

interface Props {
  title: string;
  /** The button's label: a verb, such as "Delete funnel". */
  action: string;
  /** The dialog closes once this succeeds, and shows why if it is refused. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  disabled?: boolean;
  children: ReactNode;
}

/** Asks before something that cannot be taken back. Render it only while it is open. */
export function ConfirmDialog({ title, action, onConfirm, onClose, disabled, children }: Props): ReactNode {
  const confirm = useMutation({
    onMutate: pauseReads,
    mutationFn: onConfirm,
    onSuccess: onClose,
    onError: resumeReads,
  });
  // Reads go on once the dialog has left the screen, and with it any page that `onConfirm` took away.
  useEffect(() => () => queueMicrotask(resumeReads), []);
  return (
    <Dialog title={title} onClose={onClose}>
      <Stack>
        <Text component="div" size="sm">
          {children}
        </Text>
        <ProblemAlert error={confirm.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose} data-autofocus>
            Cancel
          </Button>
          <Button color="red" disabled={disabled} loading={confirm.isPending} onClick={() => confirm.mutate()}>
            {action}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
