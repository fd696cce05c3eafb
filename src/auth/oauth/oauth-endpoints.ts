import { Injectable } from '@nestjs/common';
import cors from 'cors';
import type { Request, RequestHandler, Response } from 'express';
import { sendProblem } from '../../platform/http/problem.filter.js';
import { Problem } from '../../platform/http/problem.js';
import { networkOf } from '../throttle/network.js';
import { ThrottleService } from '../throttle/throttle.service.js';
import { OAuthProvider } from './oauth-provider.js';
import { MCP_PATH, OAUTH_ROUTES, RESOURCE_METADATA_PATH, SERVER_METADATA_PATH } from './paths.js';

const { authorization, registration, token, revocation, jwks } = OAUTH_ROUTES;

/** These use no cookie, so a client that runs in a browser may call them from any origin. */
const CALLED_BY_CLIENTS = new Set([SERVER_METADATA_PATH, registration, token, revocation, jwks]);
const allowAnyOrigin = cors({ maxAge: 3600, exposedHeaders: ['WWW-Authenticate', 'Retry-After'] });

/** Requests per network and quarter of an hour. Anyone may send them, and each can store or fetch something. */
const ALLOWED: Record<string, number> = { [registration]: 60, [authorization]: 300, [token]: 1000, [revocation]: 300 };

/** Passes the requests of the OAuth protocol to the provider. Of its routes, only those named here can be reached. */
@Injectable()
export class OAuthEndpoints {
  private answer?: (request: Request, response: Response) => Promise<void>;

  constructor(
    private readonly provider: OAuthProvider,
    private readonly throttle: ThrottleService,
  ) {}

  readonly middleware: RequestHandler = (request, response, next) => {
    const { path } = request;
    const forward = (): void => void this.forward(request, response).catch((error) => refuse(response, error));
    if (CALLED_BY_CLIENTS.has(path)) allowAnyOrigin(request, response, forward);
    else if (path === authorization || path.startsWith(`${authorization}/`)) forward();
    // A client in a browser has to read the 401 of /mcp too. Which origins get further is decided there.
    else if (path === MCP_PATH || path.startsWith(RESOURCE_METADATA_PATH)) allowAnyOrigin(request, response, next);
    else next();
  };

  private async forward(request: Request, response: Response): Promise<void> {
    // The provider would take "/oauth/authorize/" for the same route.
    if (request.path.endsWith('/')) throw new Problem('not_found', 'There is no such route.');
    const attempts = ALLOWED[request.path];
    if (attempts) await this.throttle.spend([{ subject: `${request.path} from ${networkOf(request.ip)}`, attempts }]);
    this.answer ??= (await this.provider.get()).callback();
    await this.answer(request, response);
  }
}

/** OAuth clients read `error` and `error_description`, so a refusal carries those as well. */
function refuse(response: Response, error: unknown): void {
  if (error instanceof Problem && error.code === 'rate_limited') {
    Object.assign(error.extensions, { error: 'temporarily_unavailable', error_description: error.detail });
  }
  sendProblem(response, error);
}
