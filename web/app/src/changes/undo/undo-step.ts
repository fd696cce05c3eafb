import type { Schemas } from '../../api/client.js';
import type { Run, UndoReport } from '../runs.js';

type Verb = 'Undo' | 'Redo';

/** Which changes are to be undone, and how to name that. */
export interface UndoTarget {
  projectId: string;
  verb: Verb;
  /** Follows the verb: `“Track the checkout”`, or `everything since 9:00`. */
  subject: string;
  selection: Pick<Schemas['UndoChangesDto'], 'runIds' | 'since' | 'connectionId' | 'items'>;
  /** The same undo in the projects that follow. Each is a transaction, and so a preview, of its own. */
  later?: { name: string; target: UndoTarget }[];
}

/** What the undo dialog shows. */
export type UndoStep =
  | { show: 'preview'; target: UndoTarget }
  | { show: 'report'; target: UndoTarget; report: UndoReport }
  | { show: 'storedReport'; run: Run };

/** Undoing an undo is a redo. */
export const verbFor = (run: Run): Verb => (run.type === 'undo' ? 'Redo' : 'Undo');

export const opposite = (verb: Verb): Verb => (verb === 'Undo' ? 'Redo' : 'Undo');

export function targetOf(run: Run): UndoTarget {
  // The server labels an undo after the task that it undid.
  const task = run.type === 'setup' ? run.label : run.label.replace(/^[^:]*: /, '');
  return { projectId: run.projectId, verb: verbFor(run), subject: `“${task}”`, selection: { runIds: [run.id] } };
}

/** The first project's preview, which leads on to the others'. */
export function previewOfEach([first, ...later]: NonNullable<UndoTarget['later']>): UndoStep | undefined {
  return first && { show: 'preview', target: { ...first.target, later } };
}

export const previewOf = (run: Run): UndoStep => ({ show: 'preview', target: targetOf(run) });
