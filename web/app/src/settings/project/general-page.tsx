import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { client } from '../../api/client.js';
import { inProject, type Project, rememberProject, useHasRole, useProject } from '../../shell/project.js';
import { Form } from '../../ui/form.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Section } from '../../ui/section.js';
import { notify } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { DeleteProject } from './delete-project.js';
import { ListField, SiteFields } from './site-fields.js';

export function GeneralPage(): ReactNode {
  const isOwner = useHasRole('owner');
  return (
    <>
      <PageHeading title="General" description={!isOwner && "Only the project's owners can change these settings."} />
      <Stack gap="lg">
        <Site readOnly={!isOwner} />
        <Collection readOnly={!isOwner} />
        {isOwner && <DeleteProject />}
      </Stack>
    </>
  );
}

type Settings = Omit<Project, 'id' | 'role' | 'limits' | 'createdAt'>;

function useSettingsForm<Field extends keyof Settings>(
  ...fields: Field[]
): ReturnType<typeof useApiForm<Pick<Settings, Field>, Project>> {
  const project = useProject();
  const valuesOf = (source: Settings): Pick<Settings, Field> =>
    Object.fromEntries(fields.map((field) => [field, source[field]])) as Pick<Settings, Field>;
  return useApiForm({
    initialValues: valuesOf(project),
    send: (_, body) => client.PATCH('/api/projects/{projectId}', { params: inProject(project), body }),
    savedValues: valuesOf,
    onDone: (saved) => {
      rememberProject(saved);
      notify('Saved.');
    },
  });
}

function Site({ readOnly }: { readOnly: boolean }): ReactNode {
  const { form, submission } = useSettingsForm('name', 'domains', 'timezone');
  return (
    <Section title="Site">
      <Form submission={submission} action={readOnly ? undefined : 'Save'}>
        <SiteFields inputProps={form.getInputProps} readOnly={readOnly} />
      </Form>
    </Section>
  );
}

const LISTS = {
  excludedPaths: {
    label: 'Excluded paths',
    description: 'Events on these paths are dropped. * stands for anything.',
    placeholder: '/admin/*',
  },
  excludedAddresses: {
    label: 'Excluded addresses',
    description: "Events from these IP addresses or ranges are dropped, such as your office's.",
    placeholder: '203.0.113.0/24',
  },
  queryKeys: {
    label: 'Query keys to keep',
    description: 'Besides the default ones. Their values are still scrubbed. Copy the snippet again after a change.',
    placeholder: 'color',
  },
  numberedPaths: {
    label: 'Paths whose numbers are not personal',
    description: 'Elsewhere, numbers in a path become :id. Copy the snippet again after a change.',
    placeholder: '/products/*',
  },
};

function Collection({ readOnly }: { readOnly: boolean }): ReactNode {
  const { form, submission } = useSettingsForm(...(Object.keys(LISTS) as (keyof typeof LISTS)[]));
  return (
    <Section title="What is collected" description="Changes hold for new events. Press Enter after each value.">
      <Form submission={submission} action={readOnly ? undefined : 'Save'}>
        {Object.entries(LISTS).map(([field, texts]) => (
          <ListField key={field} readOnly={readOnly} {...texts} {...form.getInputProps(field)} />
        ))}
      </Form>
    </Section>
  );
}
