import { Button, TextInput } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { client, unwrap } from '../../api/client.js';
import { forgetProject, inProject, useProject } from '../../shell/project.js';
import { ConfirmDialog } from '../../ui/confirm-dialog.js';
import { Section } from '../../ui/section.js';
import { notify } from '../../ui/toasts.js';

export function DeleteProject(): ReactNode {
  const project = useProject();
  const navigate = useNavigate();
  const [typedName, setTypedName] = useState<string>();

  async function remove(): Promise<void> {
    await unwrap(client.DELETE('/api/projects/{projectId}', { params: inProject(project) }));
    forgetProject(project);
    notify(`Deleted ${project.name}.`);
    await navigate({ to: '/' });
  }

  return (
    <>
      <Section
        title="Delete this project"
        description="All of its traffic, setup and history go with it. This cannot be undone."
        action={
          <Button color="red" variant="outline" onClick={() => setTypedName('')}>
            Delete project…
          </Button>
        }
      />
      {typedName !== undefined && (
        <ConfirmDialog
          title={`Delete ${project.name}?`}
          action="Delete project"
          disabled={typedName.trim() !== project.name}
          onConfirm={remove}
          onClose={() => setTypedName(undefined)}
        >
          All of its traffic, setup and history are deleted for good.
          <TextInput
            mt="sm"
            label="Type the project's name to confirm"
            data-autofocus
            value={typedName}
            onChange={(event) => setTypedName(event.target.value)}
          />
        </ConfirmDialog>
      )}
    </>
  );
}
