import { Button, Card, Checkbox, Menu, TextInput } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { allPages, api, client, type Schemas, unwrap } from '../../api/client.js';
import { useAccount } from '../../shell/account.js';
import { ConfirmDialog } from '../../ui/confirm-dialog.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { PageHeading } from '../../ui/page-heading.js';
import { RowMenu } from '../../ui/row-menu.js';
import { Rows } from '../../ui/rows.js';
import { Loaded } from '../../ui/states.js';
import { notifyError } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { AdminsOnly } from '../admins-only.js';
import { type IssuedLink, LinkDialog } from './link-dialog.js';
import { PersonRow } from './person-row.js';

type Person = Schemas['PersonDto'];

export function PeoplePage(): ReactNode {
  const { isAdmin } = useAccount();
  const [inviting, setInviting] = useState(false);
  const [link, setLink] = useState<IssuedLink>();
  const people = useQuery({
    queryKey: ['people'],
    queryFn: () => allPages((query) => client.GET('/api/people', { params: { query } })),
    enabled: isAdmin,
  });
  if (!isAdmin) return <AdminsOnly task="manage people" />;
  return (
    <>
      <PageHeading
        title="People"
        description="Everyone with an account here. Give them roles under a project's Members."
      >
        <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setInviting(true)}>
          Invite someone
        </Button>
      </PageHeading>
      <Card>
        <Loaded query={people}>
          {(items) => (
            <Rows label="People">
              {items.map((person) => (
                <PersonRow key={person.id} person={person}>
                  <PersonActions person={person} onLink={setLink} />
                </PersonRow>
              ))}
            </Rows>
          )}
        </Loaded>
      </Card>
      {inviting && <PersonDialog onLink={setLink} onClose={() => setInviting(false)} />}
      {link && <LinkDialog link={link} onClose={() => setLink(undefined)} />}
    </>
  );
}

function PersonActions({ person, onLink }: { person: Person; onLink: (link: IssuedLink) => void }): ReactNode {
  const params = { path: { personId: person.id } };
  const isSelf = useAccount().id === person.id;
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  const issueLink = api.useMutation('post', '/api/people/{personId}/link', {
    onSuccess: (link) => onLink({ ...link, email: person.email }),
    onError: notifyError,
  });
  return (
    <>
      <RowMenu name={person.name}>
        <Menu.Item onClick={() => setDialog('edit')}>Edit…</Menu.Item>
        <Menu.Item onClick={() => issueLink.mutate({ params })}>
          {person.status === 'invited' ? 'New invitation link' : 'Password reset link'}
        </Menu.Item>
        {!isSelf && (
          <Menu.Item color="red" onClick={() => setDialog('remove')}>
            Remove…
          </Menu.Item>
        )}
      </RowMenu>
      {dialog === 'edit' && <PersonDialog person={person} onLink={onLink} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={`Remove ${person.name}?`}
          action="Remove person"
          onConfirm={() => unwrap(client.DELETE('/api/people/{personId}', { params }))}
          onClose={close}
        >
          They are signed out, and their assistants and API keys stop working. What they set up stays.
        </ConfirmDialog>
      )}
    </>
  );
}

interface PersonDialogProps {
  /** Without one, the dialog invites someone. */
  person?: Person;
  onLink: (link: IssuedLink) => void;
  onClose: () => void;
}

function PersonDialog({ person, onLink, onClose }: PersonDialogProps): ReactNode {
  const isSelf = useAccount().id === person?.id;
  const { form, submission } = useApiForm<
    Pick<Person, 'email' | 'name' | 'isAdmin'>,
    Person | Schemas['InvitedPersonDto']
  >({
    initialValues: { email: person?.email ?? '', name: person?.name ?? '', isAdmin: person?.isAdmin ?? false },
    send: ({ email }, changed) =>
      person
        ? client.PATCH('/api/people/{personId}', { params: { path: { personId: person.id } }, body: changed })
        : client.POST('/api/people', { body: { ...changed, email } }),
    onDone: (saved) => {
      onClose();
      if ('invitation' in saved) onLink({ ...saved.invitation, email: saved.email });
    },
  });
  return (
    <Dialog title={person ? `Edit ${person.name}` : 'Invite someone'} onClose={onClose}>
      <Form submission={submission} action={person ? 'Save' : 'Create invitation'} onCancel={onClose}>
        <TextInput
          label="Email address"
          type="email"
          required
          withAsterisk={false}
          data-autofocus
          {...form.getInputProps('email')}
        />
        <TextInput label={person ? 'Name' : 'Name (optional)'} {...form.getInputProps('name')} />
        <Checkbox
          label="Admin"
          description={isSelf ? 'Another admin can change this.' : 'Owns every project, and manages people and limits.'}
          disabled={isSelf}
          {...form.getInputProps('isAdmin', { type: 'checkbox' })}
        />
      </Form>
    </Dialog>
  );
}
