import { Injectable } from '@nestjs/common';
import type { Caller } from '../auth/caller.js';
import { SETUP_RUN_HEADER } from '../platform/http/headers.js';
import { toProblem } from '../platform/http/problem.filter.js';
import { Problem } from '../platform/http/problem.js';
import { type ApiAnswer, OwnApi } from './own-api.js';
import { partOf } from './result-parts.js';
import { cutToFit, fittingPageLength, MAX_RESULT_BYTES, pagedListOf, sizeOf } from './result-size.js';
import { type Arguments, normalize, toApiRequest } from './tool-arguments.js';
import { RUN_ARGUMENT, type ToolRoute } from './tool-catalog.js';
import { markVisitorText } from './visitor-text.js';

type Body = Record<string, unknown>;

/** Some clients show the model only `content` and others only `structuredContent`, so each is complete. */
interface ToolResult {
  content: [{ type: 'text'; text: string }];
  structuredContent: Body;
  isError?: true;
}

const DEFAULT_PAGE_LENGTH = 100;

@Injectable()
export class ToolRunner {
  constructor(private readonly api: OwnApi) {}

  async run(tool: ToolRoute, given: Arguments, caller: Caller): Promise<ToolResult> {
    try {
      const args = normalize(given, tool.input) as Arguments;
      const isPaged = tool.places.get('cursor') === 'query';
      const send = (limit?: unknown): Promise<ApiAnswer> =>
        this.api.send(toApiRequest(tool, isPaged ? { ...args, limit } : args), caller);

      let answer = await send(args.limit ?? DEFAULT_PAGE_LENGTH);
      if (isPaged && answer.status === 200 && sizeOf(answer.body) > MAX_RESULT_BYTES) {
        answer = await send(fittingPageLength(answer.body as Body));
      }
      if (answer.status >= 400) return refusal(answer.body ?? { ...tooLong.toJSON() });

      let body = answer.body ?? { deleted: true };
      if (tool.visitorText) body = markVisitorText(body);
      if (tool.inParts) body = partOf(body as Record<string, unknown[]>, args.cursor);
      else body = cutToFit(body, isPaged ? pagedListOf(body) : undefined);
      if (tool.effect !== 'reads') body = { ...body, ...aboutRun(tool, args, answer) };
      return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: body };
    } catch (error) {
      // The text of a thrown error would reach the client as it is.
      return refusal({ ...toProblem(error).toJSON() });
    }
  }
}

/** Node refuses an overlong URL before any of our code runs, and with no body. */
const tooLong = new Problem('too_large', 'The arguments are too long. Send shorter ones.');

function refusal({ type, title, ...problem }: Body): ToolResult {
  const structuredContent = cutToFit(problem);
  const { status, code, detail, errors, ...more } = structuredContent;
  const text = `${code as string}: ${detail as string}${Object.keys(more).length > 0 ? `\n${JSON.stringify(more)}` : ''}`;
  return { isError: true, content: [{ type: 'text', text }], structuredContent };
}

function aboutRun(tool: ToolRoute, args: Arguments, { headers, body }: ApiAnswer): Body {
  const joined = headers[SETUP_RUN_HEADER.toLowerCase()];
  const undoRunId = body?.undoRunId;
  const named = tool.places.get(RUN_ARGUMENT) === 'path' ? args[RUN_ARGUMENT] : undefined;

  let aboutUndo = 'Nothing changed, so there is nothing to undo.';
  if (body?.dryRun)
    aboutUndo = 'This is a preview and nothing has changed. Once the person agrees, send dryRun: false.';
  else if (typeof undoRunId === 'string') aboutUndo = `Undone. To redo, call undo_setup_run with ${undoRunId}.`;
  else if (typeof joined === 'string') {
    aboutUndo = `In setup run ${joined}, which undo_setup_run can undo. Send it as ${RUN_ARGUMENT} with this task's writes.`;
  }
  return { [RUN_ARGUMENT]: named ?? joined ?? undoRunId ?? null, aboutUndo };
}
