import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useHasRole } from '../../shell/project.js';

/** Viewers do not get it. */
export function AddButton({ onClick, children }: { onClick: () => void; children: string }): ReactNode {
  if (!useHasRole('editor')) return null;
  return (
    <Button px={{ base: 8, xs: 'sm' }} leftSection={<IconPlus size={16} aria-hidden />} onClick={onClick}>
      {children}
    </Button>
  );
}
