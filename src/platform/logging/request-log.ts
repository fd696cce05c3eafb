import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { CLS_ID, ClsService } from 'nestjs-cls';
import { randomBytes } from 'node:crypto';
import type { IncomingMessage, RequestListener, Server, ServerResponse } from 'node:http';
import { Metrics } from '../metrics/metrics.js';
import { JsonLogger } from './json-logger.js';

const EVENTS = '/api/events';
const UNNAMED = 'other';

/** Logged only if the server fails: a line for each would be a record of when visitors came, or mere noise. */
const UNLOGGED = new Set([EVENTS, '/script.js', '/api/health', '/metrics', UNNAMED]);

const pathOf = (url: string): string => (url.includes('?') ? url.slice(0, url.indexOf('?')) : url);

/** Gives each request an id, and logs and counts it by its route. Its URL, headers and address are never read out. */
@Injectable()
export class RequestLog implements OnApplicationBootstrap {
  private readonly fixedRoutes = new Set([EVENTS, '/metrics']);
  // Cheaper than a random id for each request, and as unique.
  private readonly idPrefix = randomBytes(6).toString('hex');
  private count = 0;

  constructor(
    private readonly adapterHost: HttpAdapterHost,
    private readonly cls: ClsService,
    private readonly logger: JsonLogger,
    private readonly metrics: Metrics,
  ) {}

  /** For paths that are answered by middleware, of which Express knows no route. */
  nameRoutes(paths: string[]): void {
    for (const path of paths) this.fixedRoutes.add(path);
  }

  /** The early routes are in place by now, so this comes before them too. */
  onApplicationBootstrap(): void {
    const server = this.adapterHost.httpAdapter.getHttpServer() as Server;
    const [next] = server.listeners('request') as [RequestListener];
    server.removeListener('request', next).on('request', (request, response) => {
      const path = pathOf(request.url ?? '');
      const requestId = this.watch(path, request, response);
      // Events are stored in groups, so that work belongs to no one request.
      if (path === EVENTS) next(request, response);
      else this.cls.runWith({ [CLS_ID]: requestId }, () => next(request, response));
    });
  }

  private watch(
    path: string,
    request: IncomingMessage & { route?: { path: string } },
    response: ServerResponse,
  ): string {
    const requestId = `${this.idPrefix}-${(++this.count).toString(36)}`;
    const start = performance.now();
    response.setHeader('X-Request-ID', requestId).on('close', () => {
      const route = this.fixedRoutes.has(path) ? path : (request.route?.path ?? UNNAMED);
      const { method = '' } = request;
      // As in nginx, 499 says that the caller hung up first.
      const status = response.headersSent ? response.statusCode : 499;
      const ms = performance.now() - start;
      this.metrics.countRequest(method, route, status, ms / 1000);
      if (UNLOGGED.has(route) && status !== 500) return;
      const fields = { requestId, method, route, status, ms: Math.round(ms * 10) / 10 };
      // Writing blocks, and a tool call is still to be answered when its request to the API ends.
      setImmediate(() => this.logger.write('info', 'request', fields));
    });
    return requestId;
  }
}
