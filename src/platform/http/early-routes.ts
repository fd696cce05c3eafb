import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { IncomingMessage, RequestListener, Server, ServerResponse } from 'node:http';
import { sendProblem } from './problem.filter.js';

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void> | void;

/** Answers a path before Express sees it. Express and Nest cost more per request than storing an event does. */
@Injectable()
export class EarlyRoutes {
  constructor(private readonly adapterHost: HttpAdapterHost) {}

  /** Call it from `onModuleInit`. The handler gets every method, and its errors become problem details. */
  add(path: string, handler: Handler): void {
    const server = this.adapterHost.httpAdapter.getHttpServer() as Server;
    const [next] = server.listeners('request') as [RequestListener];
    const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
      try {
        await handler(request, response);
      } catch (error) {
        sendProblem(response, error);
      }
    };
    server.removeListener('request', next).on('request', (request, response) => {
      const url = request.url ?? '';
      if (url === path || url.startsWith(`${path}?`)) void answer(request, response);
      else next(request, response);
    });
  }
}
