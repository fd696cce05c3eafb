import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CopyLine } from './copy-line.js';
import { Dialog } from './dialog.js';

interface Props {
  title: string;
  label: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}

/** Shows a key or link that the server will not give again, so a stray click does not close it. */
export function SecretDialog({ title, label, secret, onClose, children }: Props): ReactNode {
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false} size="lg">
      <Stack>
        <Text size="sm">{children}</Text>
        <CopyLine label={label} value={secret} />
        <Button onClick={onClose} ml="auto">
          Done
        </Button>
      </Stack>
    </Dialog>
  );
}
