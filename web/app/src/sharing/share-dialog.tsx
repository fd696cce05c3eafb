import { Button, PasswordInput, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { client, type Schemas } from '../api/client.js';
import { inProject, useProject } from '../shell/project.js';
import { CopyLine } from '../ui/copy-line.js';
import { Dialog } from '../ui/dialog.js';
import { Form } from '../ui/form.js';
import { useApiForm } from '../ui/use-api-form.js';
import { LinkList } from './link-list.js';

type NewLink = Schemas['NewShareLinkDto'];

const READERS_SEE = {
  overview:
    'Anyone with the link sees its figures for any range and filter, revenue and the names of features included. ' +
    'Annotations stay private.',
  dashboard: "Anyone with the link sees its widgets' figures for any range, also those of widgets added later.",
};

interface Props {
  dashboard?: { id: string; name: string };
  onClose: () => void;
}

export function ShareDialog({ dashboard, onClose }: Props): ReactNode {
  const [created, setCreated] = useState<NewLink>();
  return (
    <Dialog
      title={`Share ${dashboard?.name ?? 'the overview'}`}
      size="lg"
      closeOnClickOutside={!created}
      onClose={onClose}
    >
      {created ? (
        <Created link={created} onDone={() => setCreated(undefined)} />
      ) : (
        <Stack>
          <Text size="sm">{READERS_SEE[dashboard ? 'dashboard' : 'overview']}</Text>
          <NewLinkForm dashboardId={dashboard?.id} onCreated={setCreated} />
          <LinkList dashboardId={dashboard?.id ?? null} />
        </Stack>
      )}
    </Dialog>
  );
}

function NewLinkForm(props: { dashboardId?: string; onCreated: (link: NewLink) => void }): ReactNode {
  const params = inProject(useProject());
  const { form, submission } = useApiForm({
    initialValues: { name: '', password: '' },
    send: ({ name, password }) =>
      client.POST('/api/projects/{projectId}/share-links', {
        params,
        body: { name, dashboardId: props.dashboardId, password: password || undefined },
      }),
    onDone: props.onCreated,
  });
  return (
    <Form submission={submission} action="Create link">
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput
          label="Name"
          description="Whom it is for. They do not see it."
          autoComplete="off"
          required
          withAsterisk={false}
          data-autofocus
          {...form.getInputProps('name')}
        />
        <PasswordInput
          label="Password"
          description="Optional. At least 8 characters."
          autoComplete="new-password"
          {...form.getInputProps('password')}
        />
      </SimpleGrid>
    </Form>
  );
}

const embedLine = (url: string): string =>
  `<iframe src="${url}" title="Analytics" loading="lazy" style="width: 100%; height: 1200px; border: 0"></iframe>`;

function Created({ link, onDone }: { link: NewLink; onDone: () => void }): ReactNode {
  return (
    <Stack gap="xs">
      <Text size="sm">
        Copy the link now: it is not shown again.{link.hasPassword && ' Send the password separately.'}
      </Text>
      <CopyLine label="link" value={link.url} />
      <Text size="sm" mt="xs">
        To show it inside another site, paste this into its page.
      </Text>
      <CopyLine label="embed code" value={embedLine(link.url)} />
      <Button onClick={onDone} ml="auto" mt="xs" autoFocus>
        Done
      </Button>
    </Stack>
  );
}
