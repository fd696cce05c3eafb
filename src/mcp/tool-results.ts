import { SETUP_RUN_HEADER } from '../platform/http/headers.js';
import type { ApiAnswer } from './own-api.js';
import { cutToFit, type Result } from './result-size.js';
import type { Arguments } from './tool-arguments.js';
import { RUN_ARGUMENT, type ToolRoute } from './tool-catalog.js';

/** Some clients show the model only `content` and others only `structuredContent`, so each is complete. */
export interface ToolResult {
  content: [{ type: 'text'; text: string }];
  structuredContent: Result;
  isError?: true;
}

export function success(result: Result): ToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
}

export function refusal({ type, title, ...problem }: Result): ToolResult {
  const structuredContent = cutToFit(problem);
  const { status, code, detail, errors, ...more } = structuredContent;
  const text = `${code as string}: ${detail as string}${Object.keys(more).length > 0 ? `\n${JSON.stringify(more)}` : ''}`;
  return { isError: true, content: [{ type: 'text', text }], structuredContent };
}

/** What an answer has if it is a preview, or an undo's report. */
interface Outcome {
  dryRun?: boolean;
  undoRunId?: string | null;
  entries?: { outcome: string }[];
}

/** What a write's result says of its run. */
export function aboutRun(tool: ToolRoute, args: Arguments, { headers, body = {} }: ApiAnswer): Result {
  const named = tool.places.get(RUN_ARGUMENT) === 'path' ? args[RUN_ARGUMENT] : undefined;
  const joined = headers[SETUP_RUN_HEADER.toLowerCase()] as string | undefined;
  return { [RUN_ARGUMENT]: named ?? joined ?? body.undoRunId ?? null, aboutUndo: aboutUndo(body, joined) };
}

function aboutUndo({ dryRun, undoRunId, entries = [] }: Outcome, joined: string | undefined): string {
  if (dryRun) return 'This is a preview and nothing has changed. Once the person agrees, send dryRun: false.';
  if (undoRunId) {
    return entries.every(({ outcome }) => outcome === 'skipped' || outcome === 'unchanged')
      ? 'The undo changed nothing, so there is nothing to redo.'
      : `Undone. To redo, call undo_setup_run with ${undoRunId}.`;
  }
  return joined
    ? `In setup run ${joined}, which undo_setup_run can undo. Send it as ${RUN_ARGUMENT} with this task's writes.`
    : 'Nothing changed, so there is nothing to undo.';
}
