import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { allPages, client } from '../../api/client.js';
import type { Project } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { DAY, formatInstant, HOUR, MINUTE } from '../../ui/time.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { actorInWords, isByAssistant, type Run } from '../runs.js';
import { previewOfEach, type UndoStep } from './undo-step.js';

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
  onPreview: (step: UndoStep | undefined) => void;
  onClose: () => void;
}

export function UndoSinceDialog({ projects, runs, onPreview, onClose }: Props): ReactNode {
  const { form, submission } = useApiForm({
    initialValues: { time: localTimeAgo(DAY), projectId: '', connectionId: '' },
    // The runs on screen may not reach back that far.
    send: async ({ time, connectionId }) => {
      const chosen = { since: new Date(time).toISOString(), connectionId: connectionId || undefined };
      const found = await allPages((page) =>
        client.GET('/api/setup-runs', { params: { query: { ...chosen, ...page } } }),
      );
      return { data: { selection: chosen, changedIds: new Set(found.map(({ projectId }) => projectId)) } };
    },
    onDone: ({ selection, changedIds }) => preview(selection, changedIds),
  });
  form.watch('projectId', () => form.setFieldValue('connectionId', ''));
  const chosenProjects = projects.filter(({ id }) => [id, ''].includes(form.values.projectId));
  const ownRuns = runs.filter((run) => isByAssistant(run) && chosenProjects.some(({ id }) => id === run.projectId));
  const assistants = new Map(ownRuns.map(({ actor }) => [actor.connectionId ?? '', actor]));

  function preview(selection: { since: string; connectionId?: string }, changedIds: Set<string>): void {
    const changed = chosenProjects.filter(({ id }) => changedIds.has(id));
    const assistant = assistants.get(selection.connectionId ?? '');
    const targets = (changed.length > 0 ? changed : chosenProjects.slice(0, 1)).map(({ id, name }) => {
      const place = projects.length > 1 && changed.length > 0 ? ` in ${name}` : '';
      const subject = `everything${assistant ? ` by ${assistant.name}` : ''}${place} since ${formatInstant(selection.since)}`;
      return { name, target: { projectId: id, verb: 'Undo' as const, subject, selection } };
    });
    onClose();
    onPreview(previewOfEach(targets));
  }

  return (
    <Dialog title="Undo everything since…" onClose={onClose}>
      <Form submission={submission} action="Preview" onCancel={onClose}>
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
            data={[
              { value: '', label: 'All, one after the other' },
              ...projects.map(({ id, name }) => ({ value: id, label: name })),
            ]}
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
