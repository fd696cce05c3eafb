import { Button, Divider, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Dialog } from '../../ui/dialog.js';
import { counted } from '../../ui/words.js';
import { Preview } from './preview.js';
import { Report, StoredReport } from './report.js';
import { previewOfEach, type UndoStep } from './undo-step.js';

export interface StepProps {
  onStep: (step: UndoStep) => void;
  onClose: () => void;
}

function titleOf(step: UndoStep): string {
  if (step.show === 'storedReport') return `Report on “${step.run.label}”`;
  const { verb, subject } = step.target;
  return step.show === 'preview' ? `${verb} ${subject}?` : `${verb}ne: ${subject}`;
}

/** One dialog leads from a preview to its report, and from there to the redo's preview. */
export function UndoDialog({ step, ...props }: StepProps & { step: UndoStep }): ReactNode {
  return (
    <Dialog title={titleOf(step)} onClose={props.onClose} size="42rem">
      {step.show === 'preview' && <Preview key={step.target.projectId} target={step.target} {...props} />}
      {step.show === 'report' && <Report target={step.target} report={step.report} {...props} />}
      {step.show === 'storedReport' && <StoredReport run={step.run} {...props} />}
      <LaterProjects step={step} onStep={props.onStep} />
    </Dialog>
  );
}

function LaterProjects({ step, onStep }: Pick<StepProps, 'onStep'> & { step: UndoStep }): ReactNode {
  const later = (step.show !== 'storedReport' && step.target.later) || [];
  const next = previewOfEach(later);
  if (!next) return null;
  return (
    <>
      <Divider my="md" />
      <Group justify="space-between" gap="xs">
        <Text size="sm">Assistants also changed {counted(later.length, 'other project')}.</Text>
        <Button variant="light" maw="100%" onClick={() => onStep(next)}>
          {step.show === 'preview' ? 'Skip to' : 'Go on to'} {later[0]?.name}
        </Button>
      </Group>
    </>
  );
}
