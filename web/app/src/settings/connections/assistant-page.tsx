import { Anchor, Button, Divider, Stack, Tabs, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { useAccount } from '../../shell/account.js';
import { useProject } from '../../shell/project.js';
import { CopyLine } from '../../ui/copy-line.js';
import { PageHeading } from '../../ui/page-heading.js';
import { SecretDialog } from '../../ui/secret-dialog.js';
import { Section } from '../../ui/section.js';
import { Loaded } from '../../ui/states.js';
import { useInstallStatus } from '../install/install-status.js';
import { LiveCheck } from '../live-check.js';
import { ASSISTANT_CLIENTS } from './assistant-clients.js';
import { connectionsQuery } from './connections.js';
import { NewKeyDialog } from './new-key-dialog.js';

/** An assistant's sign-in works only at the server's public address, which the snippet has and this page's may not be. */
const mcpUrlBeside = (snippet: string): string => new URL('/mcp', /src="([^"]+)"/.exec(snippet)?.[1]).href;

export function AssistantPage(): ReactNode {
  const project = useProject();
  const status = useInstallStatus();
  return (
    <>
      <PageHeading
        title="Connect your assistant"
        description="It can read your reports, and set up features, funnels and dashboards. Whatever it changes is listed, and one step undoes it."
      />
      <Stack gap="lg">
        <Section
          title="1. Add Tallyback"
          description="When it signs in, you choose its projects and whether it may write."
        >
          <Loaded query={status}>{({ snippet }) => <ClientLines mcpUrl={mcpUrlBeside(snippet)} />}</Loaded>
          <Divider my="lg" color="var(--app-line)" />
          <Connected />
        </Section>
        <Section title="2. Give it a task" description="For example:">
          <CopyLine
            label="task"
            value={`In Tallyback, look at what people click in ${project.name}. Name the main features, build a funnel for the most important flow, and put it all on a dashboard.`}
          />
          <Text size="sm" mt="sm">
            Then see what it did under{' '}
            <Anchor
              inherit
              underline="always"
              renderRoot={(props) => (
                <Link to="/projects/$projectId/settings/changes" params={{ projectId: project.id }} {...props} />
              )}
            >
              AI assistant changes
            </Anchor>
            .
          </Text>
        </Section>
        <KeyInstead />
      </Stack>
    </>
  );
}

function ClientLines({ mcpUrl }: { mcpUrl: string }): ReactNode {
  return (
    <Tabs defaultValue="0" variant="pills" keepMounted={false}>
      <Tabs.List aria-label="Assistant" style={{ gap: 2 }}>
        {ASSISTANT_CLIENTS.map(({ name }, index) => (
          <Tabs.Tab key={name} value={String(index)} py={8} px="sm" fw={550}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {ASSISTANT_CLIENTS.map(({ name, instruction, line }, index) => (
        <Tabs.Panel key={name} value={String(index)}>
          <Text size="sm" mt="md" mb="xs">
            {instruction}
          </Text>
          <CopyLine label={`the line for ${name}`} value={line(mcpUrl)} />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

function Connected(): ReactNode {
  const project = useProject();
  const me = useAccount();
  const { data = [] } = useQuery({ ...connectionsQuery, refetchInterval: 3000 });
  const names = data
    .filter(({ person, projectIds }) => person.id === me.id && projectIds.includes(project.id))
    .filter(({ access, lastUsedAt }) => access !== 'ingest' && lastUsedAt)
    .map(({ name }) => name);
  return names.length > 0 ? (
    <LiveCheck done title="Connected" description={names.join(', ')} />
  ) : (
    <LiveCheck done={false} title="Waiting for your assistant" description="This updates with its first call." />
  );
}

function KeyInstead(): ReactNode {
  const [creating, setCreating] = useState(false);
  const [token, setToken] = useState<string>();
  return (
    <>
      <Section
        title="No browser to sign in with?"
        description="An agent on a server or in CI can send an API key in a header."
        action={
          <Button variant="default" onClick={() => setCreating(true)}>
            New API key
          </Button>
        }
      />
      {creating && (
        <NewKeyDialog
          name="My assistant"
          accessChoices={['write', 'read']}
          onCreated={setToken}
          onClose={() => setCreating(false)}
        />
      )}
      {token && (
        <SecretDialog
          title="Your new API key"
          label="header"
          secret={`Authorization: Bearer ${token}`}
          onClose={() => setToken(undefined)}
        >
          Add this header to the assistant's MCP settings. It is shown only once.
        </SecretDialog>
      )}
    </>
  );
}
