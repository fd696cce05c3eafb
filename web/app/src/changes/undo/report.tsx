import { Button, Group, Stack } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { hasRole, useProjects } from '../../shell/project.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import type { Run, UndoReport } from '../runs.js';
import { Entries, Losses } from './entries.js';
import { Notice } from './notice.js';
import type { StepProps } from './undo-dialog.js';
import { opposite, targetOf, type UndoTarget } from './undo-step.js';
import { changesSomething } from './use-undo.js';

interface Props extends StepProps {
  /** What was undone. */
  target: UndoTarget;
  report: UndoReport;
  headline?: string;
  /** Skipped items that can be tried again. */
  retryIds?: string[];
}

export function Report({ target, report, headline, retryIds = [], onStep, onClose }: Props): ReactNode {
  const { entries, losses, undoRunId, counts } = report;
  const mayEdit = useProjects().some((project) => project.id === target.projectId && hasRole(project, 'editor'));
  const changed = entries.filter(changesSomething).length;
  const preview = (changes: Partial<UndoTarget>): void =>
    onStep({ show: 'preview', target: { ...target, ...changes } });
  return (
    <Stack gap="lg">
      <Notice
        color="brand"
        icon={IconCircleCheck}
        headline={headline ?? `The ${target.verb.toLowerCase()} went through.`}
      >
        It changed {counted(changed, 'item')}
        {counts.skipped > 0 && ` and left ${counts.skipped} alone`}.
      </Notice>
      <Entries entries={entries} tense="past" />
      <Losses losses={losses} tense="past" />
      <Group justify="flex-end" gap="xs">
        {mayEdit && retryIds.length > 0 && (
          <Button variant="default" onClick={() => preview({ selection: { ...target.selection, items: retryIds } })}>
            Try the rest again…
          </Button>
        )}
        {mayEdit && undoRunId && changed > 0 && (
          <Button
            variant="default"
            onClick={() => preview({ verb: opposite(target.verb), selection: { runIds: [undoRunId] } })}
          >
            {opposite(target.verb)}…
          </Button>
        )}
        <Button onClick={onClose}>Done</Button>
      </Group>
    </Stack>
  );
}

/** The report of the undo that a run recorded or, for a task, of the undo that ended it. */
export function StoredReport({ run, ...props }: StepProps & { run: Run }): ReactNode {
  const params = { path: { projectId: run.projectId, setupRunId: run.id } };
  const details = api.useQuery('get', '/api/projects/{projectId}/setup-runs/{setupRunId}', { params }, { gcTime: 0 });
  return (
    <Loaded query={details}>
      {({ report, changes }) => {
        if (!report) return <EmptyState title="This task has not been undone" />;
        const pending = new Set(changes.filter(({ undone }) => !undone).map(({ itemId }) => itemId));
        const skipped = report.entries.filter(({ itemId, reason }) => reason && pending.has(itemId));
        const retryIds = run.type === 'setup' ? skipped.map(({ itemId }) => itemId) : [];
        const target: UndoTarget = { ...targetOf(run), verb: run.type === 'redo' ? 'Redo' : 'Undo' };
        const headline = `This is what the ${target.verb.toLowerCase()} did at the time.`;
        return <Report {...props} target={target} report={report} headline={headline} retryIds={retryIds} />;
      }}
    </Loaded>
  );
}
