import { type ReactNode, use } from 'react';
import { client, type Schemas } from '../../api/client.js';
import { ProjectContext, useProjects } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { ConnectionFields, type ConnectionValues } from './connection-fields.js';
import type { Access } from './connections.js';

interface Props {
  name?: string;
  /** The first is chosen to begin with. */
  accessChoices: [Access, ...Access[]];
  onCreated: (token: string) => void;
  onClose: () => void;
}

export function NewKeyDialog({ name = '', accessChoices, onCreated, onClose }: Props): ReactNode {
  const project = use(ProjectContext);
  const { form, submission } = useApiForm<ConnectionValues, Schemas['NewApiKeyDto']>({
    initialValues: { name, access: accessChoices[0], projectIds: project ? [project.id] : [] },
    send: (body) => client.POST('/api/api-keys', { body }),
    onDone: ({ token }) => {
      onClose();
      onCreated(token);
    },
  });
  return (
    <Dialog title="New API key" onClose={onClose}>
      <Form submission={submission} action="Create key" onCancel={onClose}>
        <ConnectionFields form={form} accessChoices={accessChoices} projectChoices={useProjects()} />
      </Form>
    </Dialog>
  );
}
