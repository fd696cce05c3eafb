import { Alert, Anchor, Button, Checkbox, Group, Radio, Stack, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, client, type Schemas, unwrap } from '../api/client.js';
import { hasRole, type Project } from '../shell/project.js';
import { ProblemAlert } from '../ui/problem-alert.js';
import { notifyError } from '../ui/toasts.js';
import { AuthCard, DeadEnd } from './auth-card.js';

type Request = Schemas['ConsentRequestDto'];
type Choice = Schemas['ApproveConsentDto'];

interface Props {
  uid: string;
  request: Request;
  account: Schemas['AccountDto'];
  projects: Project[];
}

export function ConsentForm({ uid, request, account, projects }: Props): ReactNode {
  const [ticked, setTicked] = useState<string[]>();
  const [wanted, setWanted] = useState(request.access);
  const projectIds = ticked ?? (projects.length === 1 ? projects.map(({ id }) => id) : []);
  const mayWrite = request.access === 'write' && projects.some((project) => hasRole(project, 'editor'));
  const access = mayWrite ? wanted : 'read';

  const params = { path: { uid } };
  const answer = useMutation({
    meta: { skipRefresh: true },
    mutationFn: (body: Choice | undefined) =>
      unwrap(
        body
          ? client.POST('/api/oauth/consents/{uid}/approve', { params, body })
          : client.POST('/api/oauth/consents/{uid}/deny', { params }),
      ),
    onSuccess: ({ continueAt }) => location.replace(continueAt),
  });

  // When the client is an app with its own URI scheme, the browser stays on this page.
  if (answer.isSuccess) {
    return (
      <DeadEnd title={`Returning to ${request.client}`} description="Once it has taken over, you can close this tab." />
    );
  }
  return (
    <AuthCard
      width="33rem"
      title={`Connect ${request.client}?`}
      description={<Provenance request={request} />}
      footer={<SignedInAs email={account.email} />}
    >
      <Stack gap="lg">
        {projects.length === 0 ? (
          <NoProjects isAdmin={account.isAdmin} />
        ) : (
          <ProjectChoice projects={projects} value={projectIds} onChange={setTicked} />
        )}
        <Radio.Group label="What it may do" value={access} onChange={setWanted}>
          <Stack gap="sm" mt="xs">
            <Radio value="read" label="Read only" description="See reports and the setup." />
            <Radio
              value="write"
              label="Read and make changes"
              disabled={!mayWrite}
              description={
                request.access === 'write'
                  ? 'Also edit rules, funnels, dashboards, annotations and click problems, if your role allows.'
                  : 'It did not ask for this.'
              }
            />
          </Stack>
        </Radio.Group>
        {access === 'write' && (
          <Alert role="note" color="violet" icon={<IconArrowBackUp aria-hidden />} p="sm">
            Its changes can be undone. They are listed under <b>AI changes</b>, where one step takes back a whole task.
          </Alert>
        )}
        <ProblemAlert error={answer.error} />
        <Group grow>
          <Button variant="default" disabled={answer.isPending} onClick={() => answer.mutate(undefined)}>
            Cancel
          </Button>
          <Button
            disabled={projectIds.length === 0}
            loading={answer.isPending}
            onClick={() => answer.mutate({ projectIds, access })}
          >
            Connect
          </Button>
        </Group>
      </Stack>
    </AuthCard>
  );
}

/** A client can call itself anything, so the hosts are what the person can judge it by. */
function Provenance({ request: { publisher, returnsTo, returnsLocally } }: { request: Request }): ReactNode {
  const strong = (host: string): ReactNode => (
    <Text span inherit fw={650} c="bright">
      {host}
    </Text>
  );
  return (
    <>
      Access goes to {strong(returnsTo)}
      {returnsLocally && ', a program on this computer'}.{' '}
      {publisher ? <>The name comes from {strong(publisher)}.</> : 'Its name is not verified.'} Go on only if you
      started this yourself.
    </>
  );
}

interface ProjectChoiceProps {
  projects: Project[];
  value: string[];
  onChange: (projectIds: string[]) => void;
}

function ProjectChoice({ projects, value, onChange }: ProjectChoiceProps): ReactNode {
  const hasAll = value.length === projects.length;
  return (
    <div>
      <Checkbox.Group label="Projects it may see" value={value} onChange={onChange}>
        <Stack gap="sm" mt={4} p={4} m={-4} mah="16rem" style={{ overflowY: 'auto' }}>
          {projects.map(({ id, name, domains, role }) => (
            <Checkbox
              key={id}
              value={id}
              label={name}
              description={`${domains[0]}${role === 'viewer' ? ' · you can only read here' : ''}`}
            />
          ))}
        </Stack>
      </Checkbox.Group>
      {projects.length > 2 && (
        <Anchor
          component="button"
          size="sm"
          mt="sm"
          onClick={() => onChange(hasAll ? [] : projects.map(({ id }) => id))}
        >
          {hasAll ? 'Choose none' : 'Choose all'}
        </Anchor>
      )}
    </div>
  );
}

function NoProjects({ isAdmin }: { isAdmin: boolean }): ReactNode {
  return (
    <Alert color="yellow" p="sm">
      You have no project for it to see.{' '}
      {isAdmin ? (
        <Anchor href="/projects/new" target="_blank" inherit underline="always" c="inherit">
          Create one, then come back to this tab.
        </Anchor>
      ) : (
        'Ask an admin to add you to one.'
      )}
    </Alert>
  );
}

function SignedInAs({ email }: { email: string }): ReactNode {
  const signOut = api.useMutation('post', '/api/auth/logout', {
    meta: { skipRefresh: true },
    onSuccess: () => location.reload(),
    onError: notifyError,
  });
  return (
    <>
      You can narrow or revoke this at any time, under Connections and keys.
      <br />
      Signed in as {email}.{' '}
      <Anchor component="button" inherit underline="always" onClick={() => signOut.mutate({})}>
        Use another account
      </Anchor>
    </>
  );
}
