import { Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { client, type Schemas } from '../../api/client.js';
import { inProject, useProject } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { DASHBOARD } from './use-dashboard.js';

interface Props {
  /** The dashboard to edit. Without it, a new one is made. */
  dashboard?: Schemas['DashboardDto'];
  onSaved: (dashboard: Schemas['DashboardDto']) => unknown;
  onClose: () => void;
}

export function DashboardDialog({ dashboard, onSaved, onClose }: Props): ReactNode {
  const project = useProject();
  const { form, submission } = useApiForm({
    initialValues: { name: dashboard?.name ?? '', description: dashboard?.description ?? '' },
    send: (values, changed) =>
      dashboard
        ? client.PATCH(DASHBOARD, {
            params: { path: { projectId: project.id, dashboardId: dashboard.id } },
            body: changed,
          })
        : client.POST('/api/projects/{projectId}/dashboards', { params: inProject(project), body: values }),
    onDone: onSaved,
  });
  return (
    <Dialog title={dashboard ? 'Edit dashboard' : 'New dashboard'} onClose={onClose}>
      <Form
        submission={submission}
        action={dashboard ? 'Save' : 'Create dashboard'}
        disabled={dashboard && !form.isDirty()}
        onCancel={onClose}
      >
        <TextInput label="Name" required withAsterisk={false} data-autofocus {...form.getInputProps('name')} />
        <Textarea label="Description" placeholder="Optional" rows={2} {...form.getInputProps('description')} />
      </Form>
    </Dialog>
  );
}
