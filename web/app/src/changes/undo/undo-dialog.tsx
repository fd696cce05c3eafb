import type { ReactNode } from 'react';
import { Dialog } from '../../ui/dialog.js';
import { Preview } from './preview.js';
import { Report, StoredReport } from './report.js';
import type { UndoStep } from './undo-step.js';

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
      {step.show === 'preview' && <Preview target={step.target} {...props} />}
      {step.show === 'report' && <Report target={step.target} report={step.report} {...props} />}
      {step.show === 'storedReport' && <StoredReport run={step.run} {...props} />}
    </Dialog>
  );
}
