import { Alert, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconFilter } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import { client, unwrap } from '../../api/client.js';
import { inProject, useProject } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { DropOffChart } from './drop-off-chart.js';
import type { Funnel } from './funnels.js';
import classes from './funnels.module.css';
import { complaintAbout, StepList } from './step-list.js';
import { draftOf, type Step, STEP_COUNT, stepOf } from './steps.js';

interface Props {
  /** The funnel to edit. Without it, a new one is made. */
  funnel?: Funnel;
  onSaved: (funnel: Funnel) => unknown;
  onClose: () => void;
}

const BLANK_STEPS: Step[] = [{ type: 'page' }, { type: 'page' }];

export function FunnelBuilder({ funnel, onSaved, onClose }: Props): ReactNode {
  const project = useProject();
  const [opened] = useState(() => (funnel?.steps ?? BLANK_STEPS).map(draftOf));
  const [drafts, setDrafts] = useState(opened);
  const steps = drafts.map(stepOf);
  const stepsChanged = JSON.stringify(steps) !== JSON.stringify(opened.map(stepOf));

  const { form, submission } = useApiForm({
    initialValues: { name: funnel?.name ?? '' },
    send: ({ name }, changed) =>
      funnel
        ? client.PATCH('/api/projects/{projectId}/funnels/{funnelId}', {
            params: { path: { projectId: project.id, funnelId: funnel.id } },
            body: stepsChanged ? { ...changed, steps } : changed,
          })
        : client.POST('/api/projects/{projectId}/funnels', { params: inProject(project), body: { name, steps } }),
    onDone: onSaved,
  });
  const showsAtStep = drafts.some((_, index) => complaintAbout(submission.error, index));
  const chosen = useMemo(() => drafts.filter(({ value }) => value.trim()).map(stepOf), [drafts]);

  return (
    <Dialog title={funnel ? 'Edit funnel' : 'New funnel'} onClose={onClose} size="66rem" closeOnClickOutside={false}>
      <Form
        submission={showsAtStep ? { ...submission, error: null } : submission}
        action={funnel ? 'Save' : 'Create funnel'}
        disabled={funnel && !stepsChanged && !form.isDirty()}
        onCancel={onClose}
      >
        <div className={classes.builder}>
          <Stack>
            <TextInput
              label="Name"
              placeholder="Checkout"
              required
              withAsterisk={false}
              data-autofocus
              {...form.getInputProps('name')}
            />
            <StepList steps={drafts} onChange={setDrafts} error={submission.error} />
            {funnel && stepsChanged ? (
              <Alert color="yellow" p="sm">
                New steps start a new history, from today. The earlier one stays there to view.
              </Alert>
            ) : (
              <Text size="xs" c="dimmed">
                It counts visitors who take these steps in order within a day, with anything in between.
                {!funnel && ' Counting starts today: past days cannot be counted.'}
              </Text>
            )}
          </Stack>
          <section aria-label="Preview" className={classes.preview}>
            <Title order={3} mb="sm">
              Today so far
            </Title>
            <Preview steps={chosen} />
          </section>
        </div>
      </Form>
    </Dialog>
  );
}

function Preview({ steps: typed }: { steps: Step[] }): ReactNode {
  const project = useProject();
  const [steps] = useDebouncedValue(typed, 300);
  const enabled = steps.length >= STEP_COUNT.min;
  const preview = useQuery({
    queryKey: ['funnel preview', project.id, steps],
    queryFn: ({ signal }) =>
      unwrap(
        client.POST('/api/projects/{projectId}/funnels/preview', {
          params: inProject(project),
          body: { steps },
          signal,
        }),
      ),
    placeholderData: keepPreviousData,
    enabled,
  });
  if (!enabled) {
    return <EmptyState icon={IconFilter} title="Choose two steps" description="Today's visitors show as you go." />;
  }
  return <Loaded query={preview}>{(report) => <DropOffChart report={report} />}</Loaded>;
}
