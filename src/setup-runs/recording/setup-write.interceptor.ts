import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request, Response } from 'express';
import { lastValueFrom, type Observable, of } from 'rxjs';
import type { Caller } from '../../auth/caller.js';
import { SETUP_RUN_HEADER } from '../../platform/http/headers.js';
import type { Project } from '../../projects/project.entity.js';
import { type SetupRequest, SetupTransaction } from './setup-transaction.js';

export const PREVIEWS_BY_DEFAULT = Symbol('previews by default');

type SetupHttpRequest = Request<object, unknown, { dryRun?: unknown } | undefined> & { project: Project };

@Injectable()
export class SetupWriteInterceptor implements NestInterceptor {
  constructor(
    private readonly transaction: SetupTransaction,
    private readonly reflector: Reflector,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler<unknown>): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<SetupHttpRequest>();
    const caller = request.user as Caller;
    const named = request.get(SETUP_RUN_HEADER);
    // Nothing that an agent writes is outside a run.
    const run: SetupRequest['run'] = named ? { join: named } : caller.connection ? 'new' : 'none';
    const preview =
      this.reflector.get<boolean>(PREVIEWS_BY_DEFAULT, context.getHandler()) && request.body?.dryRun !== false;

    const { result, runId } = await this.transaction.run(
      { caller, project: request.project, run, preview },
      (scope) => {
        request.project = scope.project;
        return lastValueFrom(next.handle());
      },
    );
    if (runId) context.switchToHttp().getResponse<Response>().setHeader(SETUP_RUN_HEADER, runId);
    return of(result);
  }
}
