import { Button } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './ui.module.css';

/** Text to paste elsewhere. `label` says what it is, as in "Copy snippet". */
export function CopyLine({ value, label }: { value: string; label: string }): ReactNode {
  const { copy, copied, error } = useClipboard();
  return (
    <div className={classes.copyLine}>
      <code>{value}</code>
      <Button
        variant="default"
        size="xs"
        aria-label={copied ? 'Copied' : `Copy ${label}`}
        leftSection={copied ? <IconCheck size={14} aria-hidden /> : <IconCopy size={14} aria-hidden />}
        onClick={() => copy(value)}
      >
        {copied ? 'Copied' : 'Copy'}
      </Button>
      {error && <small role="alert">The browser did not allow copying. Click the text to select it.</small>}
    </div>
  );
}
