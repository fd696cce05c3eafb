import { Box, Button } from '@mantine/core';
import { IconShare2 } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { lazyDialog } from '../analytics/shared/lazy-dialog.js';
import { useHasRole } from '../shell/project.js';

const ShareDialog = lazyDialog(async () => (await import('./share-dialog.js')).ShareDialog);

/** Shares the dashboard, or else the overview. Viewers do not get it. */
export function ShareButton({ dashboard }: { dashboard?: { id: string; name: string } }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useHasRole('editor')) return null;
  return (
    <>
      <Button variant="default" px={10} aria-label="Share" onClick={() => setOpen(true)}>
        <IconShare2 size={16} aria-hidden />
        <Box component="span" ml={8} visibleFrom="xs">
          Share
        </Box>
      </Button>
      {isOpen && <ShareDialog dashboard={dashboard} onClose={() => setOpen(false)} />}
    </>
  );
}
