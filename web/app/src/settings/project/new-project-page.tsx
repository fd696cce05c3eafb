import { Box, Card } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { client } from '../../api/client.js';
import { useAccount } from '../../shell/account.js';
import { rememberProject, useProjects } from '../../shell/project.js';
import { Form } from '../../ui/form.js';
import { PageHeading } from '../../ui/page-heading.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { AdminsOnly } from '../admins-only.js';
import { SiteFields } from './site-fields.js';

export function NewProjectPage(): ReactNode {
  const navigate = useNavigate();
  const { isAdmin } = useAccount();
  const isFirst = useProjects().length === 0;
  const { form, submission } = useApiForm({
    initialValues: { name: '', domains: [] as string[], timezone: Intl.DateTimeFormat().resolvedOptions().timeZone },
    send: (body) => client.POST('/api/projects', { body }),
    onDone: (project) => {
      rememberProject(project);
      return navigate({ to: '/projects/$projectId/settings/install', params: { projectId: project.id } });
    },
  });
  if (!isAdmin) return <AdminsOnly task="create projects" />;
  return (
    <Box maw="32rem" mx="auto" mt="md">
      <PageHeading
        title={isFirst ? 'Create your first project' : 'New project'}
        description="A project is one site or product, with its own traffic, setup and members. Next, you get its snippet."
      />
      <Card>
        <Form submission={submission} action="Create project">
          <SiteFields inputProps={form.getInputProps} />
        </Form>
      </Card>
    </Box>
  );
}
