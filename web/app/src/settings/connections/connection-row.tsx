import { Badge, Menu, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { client, unwrap } from '../../api/client.js';
import { useAccount } from '../../shell/account.js';
import { type Project, useProjects } from '../../shell/project.js';
import { ConfirmDialog } from '../../ui/confirm-dialog.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { RowMenu } from '../../ui/row-menu.js';
import { Row } from '../../ui/rows.js';
import { TimeAgo } from '../../ui/time.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { ConnectionFields, type ConnectionValues } from './connection-fields.js';
import { ACCESS, type Connection } from './connections.js';

const CONNECTION = '/api/connections/{connectionId}';

export function ConnectionRow({ connection }: { connection: Connection }): ReactNode {
  const { id, name, kind, access, person, lastUsedAt } = connection;
  const projects = useProjects().filter((project) => connection.projectIds.includes(project.id));
  const owner = useAccount().id === person.id ? '' : ` of ${person.name}`;
  const [dialog, setDialog] = useState<'edit' | 'revoke'>();
  const close = (): void => setDialog(undefined);
  return (
    <Row
      title={name}
      badges={<Badge color={ACCESS[access].color}>{ACCESS[access].label}</Badge>}
      details={
        <>
          {kind === 'apiKey' ? 'API key' : 'Assistant'}
          {owner} · {projects.map((project) => project.name).join(', ') || 'no projects'} ·{' '}
          {lastUsedAt ? (
            <>
              used <TimeAgo instant={lastUsedAt} />
            </>
          ) : (
            'never used'
          )}
        </>
      }
    >
      <RowMenu name={name}>
        <Menu.Item onClick={() => setDialog('edit')}>Rename or restrict…</Menu.Item>
        <Menu.Item color="red" onClick={() => setDialog('revoke')}>
          Revoke…
        </Menu.Item>
      </RowMenu>
      {dialog === 'edit' && <NarrowDialog connection={connection} projects={projects} onClose={close} />}
      {dialog === 'revoke' && (
        <ConfirmDialog
          title={`Revoke ${name}?`}
          action="Revoke"
          onConfirm={() => unwrap(client.DELETE(CONNECTION, { params: { path: { connectionId: id } } }))}
          onClose={close}
        >
          It stops working at once, in all of its projects. Its changes stay listed, and can still be undone.
        </ConfirmDialog>
      )}
    </Row>
  );
}

interface NarrowProps {
  connection: Connection;
  projects: Project[];
  onClose: () => void;
}

function NarrowDialog({ connection: { id, name, access, projectIds }, projects, onClose }: NarrowProps): ReactNode {
  const { form, submission } = useApiForm<ConnectionValues, Connection>({
    initialValues: { name, access, projectIds },
    send: (_, body) => client.PATCH(CONNECTION, { params: { path: { connectionId: id } }, body }),
    onDone: onClose,
  });
  return (
    <Dialog title={`Rename or restrict ${name}`} onClose={onClose}>
      <Form submission={submission} action="Save" onCancel={onClose}>
        <ConnectionFields
          form={form}
          accessChoices={access === 'write' ? ['write', 'read'] : [access]}
          projectChoices={projects}
        />
        <Text size="xs" c="dimmed">
          What you take away cannot be given back. For more, connect again or make a new key.
        </Text>
      </Form>
    </Dialog>
  );
}
