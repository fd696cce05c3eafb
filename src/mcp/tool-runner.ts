import { Injectable } from '@nestjs/common';
import type { Caller } from '../auth/caller.js';
import { toProblem } from '../platform/http/problem.filter.js';
import { type ApiAnswer, OwnApi } from './own-api.js';
import { partOf } from './result-parts.js';
import { cutToFit, fits, fittingPageLength, pagedListOf, type Result } from './result-size.js';
import { type Arguments, normalize, toApiRequest } from './tool-arguments.js';
import type { ToolRoute } from './tool-catalog.js';
import { aboutRun, refusal, success, type ToolResult } from './tool-results.js';
import { markVisitorText } from './visitor-text.js';

const DEFAULT_PAGE_LENGTH = 100;

const isPaged = ({ places }: ToolRoute): boolean => places.get('cursor') === 'query';

/** Answers a tool call from the API, in a size and with the notes that an agent needs. */
@Injectable()
export class ToolRunner {
  constructor(private readonly api: OwnApi) {}

  async run(tool: ToolRoute, given: Arguments, caller: Caller): Promise<ToolResult> {
    try {
      const args = normalize(given, tool.input) as Arguments;
      const answer = await (isPaged(tool) ? this.askForPage(tool, args, caller) : this.ask(tool, args, caller));
      const body = answer.body ?? { deleted: true };
      if (answer.status >= 400) return refusal(body);

      const result = tool.inParts
        ? partOf(body as Record<string, unknown[]>, args.cursor)
        : cutToFit(body, isPaged(tool) ? pagedListOf(body) : undefined);
      return success(tool.effect === 'reads' ? result : { ...result, ...aboutRun(tool, args, answer) });
    } catch (error) {
      // The text of a thrown error would reach the client as it is.
      return refusal({ ...toProblem(error).toJSON() });
    }
  }

  /** Only the API can make a cursor, so a page that is too large is asked for again, shorter. */
  private async askForPage(tool: ToolRoute, args: Arguments, caller: Caller): Promise<ApiAnswer> {
    const answer = await this.ask(tool, { limit: DEFAULT_PAGE_LENGTH, ...args }, caller);
    if (answer.status !== 200 || fits(answer.body)) return answer;
    return this.ask(tool, { ...args, limit: fittingPageLength(answer.body as Result) }, caller);
  }

  private async ask(tool: ToolRoute, args: Arguments, caller: Caller): Promise<ApiAnswer> {
    const answer = await this.api.send(toApiRequest(tool, args), caller);
    const { status, body } = answer;
    return tool.visitorText && status === 200 && body ? { ...answer, body: markVisitorText(body) } : answer;
  }
}
