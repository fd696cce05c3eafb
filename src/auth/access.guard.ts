import { type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { AuthGuard } from '@nestjs/passport';
import type { Request } from 'express';
import { ACCESS, type Access } from '../platform/http/endpoint.decorator.js';
import { Problem } from '../platform/http/problem.js';
import { Settings } from '../platform/settings.js';
import { refuseForeignWrite } from './browser/foreign-writes.js';
import type { Caller } from './caller.js';
import { ProtectedResource } from './oauth/protected-resource.js';
import { mayReach } from './scopes/connection-endpoints.js';

/** Finds out who calls, and whether that kind of caller may use the route. Roles are the project guard's job. */
@Injectable()
export class AccessGuard extends AuthGuard(['bearer', 'cookie']) {
  constructor(
    private readonly reflector: Reflector,
    private readonly settings: Settings,
    private readonly resource: ProtectedResource,
  ) {
    super();
  }

  override async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.get<Access | undefined>(ACCESS, context.getHandler());
    if (!access) throw new Problem('forbidden', 'This route declares no access, so nobody may use it.');
    const request = context.switchToHttp().getRequest<Request>();
    if (access === 'public') {
      refuseForeignWrite(request, this.settings.publicUrl);
      return true;
    }

    await super.canActivate(context);
    const { person, connection } = request.user as Caller;

    if (access === 'connection' && !connection) throw this.unauthenticated(request);
    if (connection) {
      const endpoint = `${request.method} ${(request.route as { path: string }).path}`;
      if (!mayReach(connection.access, endpoint)) {
        const remedy = mayReach('write', endpoint) ? 'Connect again with write access.' : 'Ask a person to do it.';
        throw new Problem('forbidden', `A connection with ${connection.access} access cannot do this. ${remedy}`);
      }
    } else {
      refuseForeignWrite(request, this.settings.publicUrl);
    }
    if (access === 'admin' && !person.isAdmin) throw new Problem('forbidden', 'Only an instance admin can do this.');
    return true;
  }

  override handleRequest<User = Caller>(
    error: Error | null,
    caller: User | false | undefined,
    _info: unknown,
    context: ExecutionContext,
  ): User {
    if (error) throw error;
    if (!caller) throw this.unauthenticated(context.switchToHttp().getRequest());
    return caller;
  }

  private unauthenticated(request: Request): Problem {
    const detail = 'Sign in, or send a valid API key or OAuth token as "Authorization: Bearer".';
    return new Problem('unauthenticated', detail).withHeader('WWW-Authenticate', this.resource.challenge(request));
  }
}
