import { Button, Group, Stack, Text } from '@mantine/core';
import { IconEye, IconRefreshAlert } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ProblemAlert } from '../../ui/problem-alert.js';
import { EmptyState, Loaded } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import type { UndoEntry, UndoReport } from '../runs.js';
import { Entries, Losses } from './entries.js';
import { Notice } from './notice.js';
import { Report } from './report.js';
import type { StepProps } from './undo-dialog.js';
import type { UndoTarget } from './undo-step.js';
import { changesSomething, type Undo, useUndo } from './use-undo.js';

interface Props extends StepProps {
  target: UndoTarget;
}

export function Preview(props: Props): ReactNode {
  const { target, onStep } = props;
  const undo = useUndo(target, (report) => onStep({ show: 'report', target, report }));
  return (
    <Loaded query={undo.whole}>
      {(whole) => {
        // Someone else was quicker, and the server answers with their report.
        if (!whole.dryRun)
          return <Report {...props} report={whole} headline={`This was ${target.verb.toLowerCase()}ne already.`} />;
        if (whole.entries.length > 0) return <Plan {...props} undo={undo} whole={whole} />;
        return (
          <EmptyState
            title={`There is nothing to ${target.verb.toLowerCase()}`}
            description="No change of an assistant is left there."
          >
            <Button variant="default" onClick={props.onClose}>
              Done
            </Button>
          </EmptyState>
        );
      }}
    </Loaded>
  );
}

function Plan({ target, undo, whole, onStep, onClose }: Props & { undo: Undo; whole: UndoReport }): ReactNode {
  const { verb, selection } = target;
  const { ticked, isCurrent } = undo;

  // Unticking one item can change what happens to others: a widget that stays needs its funnel.
  const latest = new Map(undo.shown?.entries.map((entry) => [entry.itemId, entry]));
  const entries = whole.entries.map(
    (entry): UndoEntry => (ticked.has(entry.itemId) && latest.get(entry.itemId)) || entry,
  );
  const count = entries.filter((entry) => ticked.has(entry.itemId) && changesSomething(entry)).length;
  const losses = count > 0 ? (undo.shown ?? whole).losses : [];
  const isPart = ticked.size < entries.length;

  const inTheWay = new Set(entries.flatMap((entry) => entry.laterRunIds ?? []));
  const laterRunIds = [...inTheWay].filter((id) => !selection.runIds?.includes(id));
  const includeLater = (runIds: string[]): void => {
    const subject = `${target.subject} and ${counted(laterRunIds.length, 'later task')}`;
    onStep({ show: 'preview', target: { ...target, subject, selection: { runIds: [...runIds, ...laterRunIds] } } });
  };

  return (
    <Stack gap="lg">
      {undo.isOutdated ? (
        <Notice
          key="outdated"
          color="yellow"
          icon={IconRefreshAlert}
          headline="Things changed meanwhile, so nothing was undone."
        >
          This is the new preview. Read it, then confirm again.
        </Notice>
      ) : (
        <Notice color="blue" icon={IconEye} headline="Nothing has changed yet.">
          This is a preview.{' '}
          {whole.entries.filter(changesSomething).length > 1 && 'Untick whatever you want to leave as it is.'}
        </Notice>
      )}
      <Entries entries={entries} tense="future" ticks={{ ticked, onChange: undo.setTicked }} />
      {selection.runIds && laterRunIds.length > 0 && (
        <Button variant="default" size="xs" mr="auto" onClick={() => includeLater(selection.runIds ?? [])}>
          Include {counted(laterRunIds.length, 'later task')} in the way
        </Button>
      )}
      <Losses losses={losses} tense="future" />
      <ProblemAlert error={undo.error} />
      <Group justify="flex-end" gap="xs">
        <Text size="xs" c="dimmed" flex="1 1 12rem">
          {count === 0
            ? 'No item would change.'
            : losses.length === 0 && `You can take this ${verb.toLowerCase()} back afterwards.`}
        </Text>
        <Group gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button
            disabled={!isCurrent || (isPart && count === 0)}
            loading={undo.isCommitting}
            onClick={() => undo.commit()}
          >
            {count > 0 || isPart ? `${verb} ${counted(count, 'item')}` : `Mark as ${verb.toLowerCase()}ne`}
          </Button>
        </Group>
      </Group>
    </Stack>
  );
}
