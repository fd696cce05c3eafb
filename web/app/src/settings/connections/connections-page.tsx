import { Button, Card } from '@mantine/core';
import { IconKey, IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, use, useState } from 'react';
import { useAccount } from '../../shell/account.js';
import { ProjectContext } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Rows } from '../../ui/rows.js';
import { SecretDialog } from '../../ui/secret-dialog.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { ConnectionRow } from './connection-row.js';
import { connectionsQuery } from './connections.js';
import { NewKeyDialog } from './new-key-dialog.js';

export function ConnectionsPage(): ReactNode {
  const project = use(ProjectContext);
  const whose = useAccount().isAdmin ? "Everyone's" : 'Your';
  const [creating, setCreating] = useState(false);
  const [token, setToken] = useState<string>();
  const connections = useQuery({
    ...connectionsQuery,
    select: (all) => all.filter(({ projectIds }) => !project || projectIds.includes(project.id)),
  });
  return (
    <>
      <PageHeading
        title="Connections and keys"
        description={`${whose} assistants and API keys${project ? ' in this project' : ''}. None can do more than the person who made it.`}
      >
        <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setCreating(true)}>
          New API key
        </Button>
      </PageHeading>
      <Card>
        <Loaded query={connections}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState
                icon={IconKey}
                title="Nothing is connected"
                description="An assistant shows up here once you let it in. Scripts and servers use an API key."
              />
            ) : (
              <Rows label="Connections">
                {items.map((connection) => (
                  <ConnectionRow key={connection.id} connection={connection} />
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Card>
      {creating && (
        <NewKeyDialog
          accessChoices={['read', 'write', 'ingest']}
          onCreated={setToken}
          onClose={() => setCreating(false)}
        />
      )}
      {token && (
        <SecretDialog title="Your new API key" label="key" secret={token} onClose={() => setToken(undefined)}>
          Copy it now, because it is shown only once. Send it as <b>Authorization: Bearer</b>, to the API or to /mcp.
        </SecretDialog>
      )}
    </>
  );
}
