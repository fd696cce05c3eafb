import { Badge, Button, Card, NativeSelect, Radio, Stack, TextInput } from '@mantine/core';
import { IconPlus, IconUsers } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { allPages, api, client, type Schemas, unwrap } from '../../api/client.js';
import { useAccount } from '../../shell/account.js';
import { forgetProject, inProject, type Role, ROLES, useHasRole, useProject } from '../../shell/project.js';
import { ConfirmDialog } from '../../ui/confirm-dialog.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Rows } from '../../ui/rows.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { notify, notifyError } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { labelOf } from '../../ui/words.js';
import { type IssuedLink, LinkDialog } from './link-dialog.js';
import { PersonRow } from './person-row.js';

const MEMBER = '/api/projects/{projectId}/members/{personId}';

const RIGHTS: Record<Role, string> = {
  viewer: 'Reads every report.',
  editor: "Also changes the setup, and undoes assistants' changes.",
  owner: "Also manages the project's settings and members.",
};

export function MembersPage(): ReactNode {
  const project = useProject();
  const isOwner = useHasRole('owner');
  const [adding, setAdding] = useState(false);
  const [link, setLink] = useState<IssuedLink>();
  const members = useQuery({
    queryKey: ['members', project.id],
    queryFn: () =>
      allPages((query) =>
        client.GET('/api/projects/{projectId}/members', { params: { ...inProject(project), query } }),
      ),
  });
  return (
    <>
      <PageHeading
        title="Members"
        description="Who can see this project. Admins own every project, listed here or not."
      >
        {isOwner && (
          <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setAdding(true)}>
            Add member
          </Button>
        )}
      </PageHeading>
      <Card>
        <Loaded query={members}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState icon={IconUsers} title="No members yet" description="Only admins can see this project." />
            ) : (
              <Rows label="Members">
                {items.map((member) => (
                  <PersonRow key={member.id} person={member}>
                    {isOwner ? <MemberControls member={member} /> : <Badge color="gray">{labelOf(member.role)}</Badge>}
                  </PersonRow>
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Card>
      {adding && <AddMemberDialog onInvited={setLink} onClose={() => setAdding(false)} />}
      {link && <LinkDialog link={link} onClose={() => setLink(undefined)} />}
    </>
  );
}

function MemberControls({ member }: { member: Schemas['MemberDto'] }): ReactNode {
  const project = useProject();
  const account = useAccount();
  const navigate = useNavigate();
  const params = { path: { projectId: project.id, personId: member.id } };
  const [removing, setRemoving] = useState(false);
  const setRole = api.useMutation('patch', MEMBER, {
    onSuccess: ({ name, role }) => notify(`${name} is now ${role === 'viewer' ? 'a' : 'an'} ${role}.`),
    onError: notifyError,
  });

  async function remove(): Promise<void> {
    await unwrap(client.DELETE(MEMBER, { params }));
    if (member.id !== account.id || account.isAdmin) return;
    forgetProject(project);
    notify(`You left ${project.name}.`);
    await navigate({ to: '/' });
  }

  return (
    <>
      <NativeSelect
        size="xs"
        aria-label={`Role of ${member.name}`}
        data={ROLES.map((value) => ({ value, label: labelOf(value) }))}
        value={setRole.isPending ? setRole.variables.body.role : member.role}
        onChange={(event) => setRole.mutate({ params, body: { role: event.target.value as Role } })}
      />
      <Button size="xs" variant="default" aria-label={`Remove ${member.name}`} onClick={() => setRemoving(true)}>
        Remove
      </Button>
      {removing && (
        <ConfirmDialog
          title={`Remove ${member.name}?`}
          action="Remove member"
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        >
          They and their assistants lose this project at once. What they set up stays.
        </ConfirmDialog>
      )}
    </>
  );
}

interface AddMemberProps {
  onInvited: (link: IssuedLink) => void;
  onClose: () => void;
}

function AddMemberDialog({ onInvited, onClose }: AddMemberProps): ReactNode {
  const params = inProject(useProject());
  const { isAdmin } = useAccount();
  const { form, submission } = useApiForm<Schemas['AddMemberDto'], Schemas['AddedMemberDto']>({
    initialValues: { email: '', role: 'viewer' },
    send: (body) => client.POST('/api/projects/{projectId}/members', { params, body }),
    onDone: ({ email, invitation }) => {
      onClose();
      if (invitation) onInvited({ ...invitation, email });
    },
  });
  return (
    <Dialog title="Add a member" onClose={onClose}>
      <Form submission={submission} action="Add member" onCancel={onClose}>
        <TextInput
          label="Email address"
          description={
            isAdmin
              ? 'For someone without an account, you get an invitation link.'
              : 'They need an account on this server.'
          }
          type="email"
          required
          withAsterisk={false}
          data-autofocus
          {...form.getInputProps('email')}
        />
        <Radio.Group label="Role" {...form.getInputProps('role')}>
          <Stack gap="xs" mt={6}>
            {ROLES.map((role) => (
              <Radio key={role} value={role} label={labelOf(role)} description={RIGHTS[role]} />
            ))}
          </Stack>
        </Radio.Group>
      </Form>
    </Dialog>
  );
}
