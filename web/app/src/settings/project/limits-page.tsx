import { NumberInput, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { client } from '../../api/client.js';
import { useAccount } from '../../shell/account.js';
import { inProject, type Project, useProject } from '../../shell/project.js';
import { Form } from '../../ui/form.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Section } from '../../ui/section.js';
import { notify } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { labelOf } from '../../ui/words.js';

const KINDS: (keyof Project['limits'])[] = ['rules', 'funnels', 'dashboards', 'widgets', 'annotations'];

export function LimitsPage(): ReactNode {
  const project = useProject();
  const { isAdmin } = useAccount();
  const { form, submission } = useApiForm({
    initialValues: project.limits,
    send: (_, limits) => client.PATCH('/api/projects/{projectId}', { params: inProject(project), body: { limits } }),
    savedValues: (saved) => saved.limits,
    onDone: () => notify('Saved.'),
  });
  return (
    <>
      <PageHeading title="Limits" description="They hold for people and assistants alike." />
      <Section
        title="The most that this project can hold"
        description={
          isAdmin
            ? 'A limit below what is there deletes nothing. It only stops new items, and restores by an undo.'
            : 'Only an admin of this server can change them.'
        }
      >
        <Form submission={submission} action={isAdmin ? 'Save' : undefined}>
          <SimpleGrid cols={{ base: 2, sm: 5 }}>
            {KINDS.map((kind) => (
              <NumberInput
                key={kind}
                label={labelOf(kind)}
                allowDecimal={false}
                allowNegative={false}
                hideControls
                readOnly={!isAdmin}
                {...form.getInputProps(kind)}
              />
            ))}
          </SimpleGrid>
        </Form>
      </Section>
    </>
  );
}
