import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import type { Project } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { DAY, formatInstant, HOUR, MINUTE } from '../../ui/time.js';
import { actorInWords, isByAssistant, type Run } from '../runs.js';
import type { UndoStep } from './undo-step.js';

const SHORTCUTS = { '1 hour ago': HOUR, '24 hours ago': DAY, '7 days ago': 7 * DAY };

/** As a datetime-local input spells it. */
function localTimeAgo(milliseconds: number): string {
  const time = new Date(Date.now() - milliseconds);
  return new Date(time.getTime() - time.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}

interface Props {
  /** At least one. An undo is one transaction in one project. */
  projects: Project[];
  /** The runs on screen, whose assistants can be chosen. */
  runs: Run[];
  onPreview: (step: UndoStep) => void;
  onClose: () => void;
}

export function UndoSinceDialog({ projects, runs, onPreview, onClose }: Props): ReactNode {
  const lastChanged = runs.find((run) => projects.some(({ id }) => id === run.projectId));
  const form = useForm({
    initialValues: {
      time: localTimeAgo(DAY),
      projectId: lastChanged?.projectId ?? projects[0]?.id ?? '',
      connectionId: '',
    },
  });
  form.watch('projectId', () => form.setFieldValue('connectionId', ''));
  const ownRuns = runs.filter((run) => isByAssistant(run) && run.projectId === form.values.projectId);
  const assistants = new Map(ownRuns.map(({ actor }) => [actor.connectionId ?? '', actor]));

  const onSubmit = form.onSubmit(({ time, projectId, connectionId }) => {
    const since = new Date(time).toISOString();
    const assistant = assistants.get(connectionId);
    const place = projects.length > 1 ? ` in ${projects.find(({ id }) => id === projectId)?.name}` : '';
    const subject = `everything${assistant ? ` by ${assistant.name}` : ''}${place} since ${formatInstant(since)}`;
    const selection = { since, connectionId: connectionId || undefined };
    onClose();
    onPreview({ show: 'preview', target: { projectId, verb: 'Undo', subject, selection } });
  });

  return (
    <Dialog title="Undo everything since…" onClose={onClose}>
      <Form submission={{ onSubmit, isPending: false, error: null }} action="Preview" onCancel={onClose}>
        <div>
          <TextInput
            type="datetime-local"
            label="Since"
            description="In your time zone. People's own edits stay."
            required
            withAsterisk={false}
            data-autofocus
            {...form.getInputProps('time')}
          />
          <Group gap={6} mt="xs">
            {Object.entries(SHORTCUTS).map(([label, age]) => (
              <Button
                key={label}
                variant="light"
                color="gray"
                size="compact-sm"
                fz="xs"
                onClick={() => form.setFieldValue('time', localTimeAgo(age))}
              >
                {label}
              </Button>
            ))}
          </Group>
        </div>
        {projects.length > 1 && (
          <NativeSelect
            label="Project"
            data={projects.map(({ id, name }) => ({ value: id, label: name }))}
            {...form.getInputProps('projectId')}
          />
        )}
        <NativeSelect
          label="Changed by"
          data={[
            { value: '', label: 'Any assistant' },
            ...[...assistants].map(([value, actor]) => ({ value, label: actorInWords(actor) })),
          ]}
          {...form.getInputProps('connectionId')}
        />
      </Form>
    </Dialog>
  );
}
