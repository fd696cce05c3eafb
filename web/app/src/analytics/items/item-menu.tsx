import { Menu } from '@mantine/core';
import { IconHistory, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { ItemHistoryDialog } from '../../changes/item-history-dialog.js';
import { useHasRole, useProject } from '../../shell/project.js';
import { ConfirmDialog } from '../../ui/confirm-dialog.js';
import { RowMenu } from '../../ui/row-menu.js';

interface Props {
  kind: 'funnel' | 'dashboard' | 'widget';
  id: string;
  name: string;
  /** What deleting it means. */
  consequence: string;
  onDelete: () => Promise<unknown>;
  /** More `Menu.Item`s, for editors. */
  children?: ReactNode;
  forEveryone?: ReactNode;
}

/** An item's history for everyone, and for editors the ways to change it. */
export function ItemMenu({ kind, id, name, consequence, onDelete, children, forEveryone }: Props): ReactNode {
  const project = useProject();
  const mayEdit = useHasRole('editor');
  const [dialog, setDialog] = useState<'history' | 'delete'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <RowMenu name={name}>
        {mayEdit && children}
        {forEveryone}
        <Menu.Item leftSection={<IconHistory size={16} aria-hidden />} onClick={() => setDialog('history')}>
          History
        </Menu.Item>
        {mayEdit && (
          <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={() => setDialog('delete')}>
            Delete
          </Menu.Item>
        )}
      </RowMenu>
      {dialog === 'history' && <ItemHistoryDialog projectId={project.id} itemId={id} name={name} onClose={close} />}
      {dialog === 'delete' && (
        <ConfirmDialog title={`Delete “${name}”?`} action={`Delete ${kind}`} onConfirm={onDelete} onClose={close}>
          {consequence}
        </ConfirmDialog>
      )}
    </>
  );
}
