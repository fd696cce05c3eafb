import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { type OutgoingHttpHeaders, type Server, ServerResponse } from 'node:http';
import type { Caller } from '../auth/caller.js';
import { OwnRequest } from '../auth/connections/own-request.js';

export interface ApiRequest {
  method: string;
  path: string;
  /** By their names in lower case. */
  headers: Record<string, string>;
  body?: object;
}

export interface ApiAnswer {
  status: number;
  headers: OutgoingHttpHeaders;
  body?: Record<string, unknown>;
}

/**
 * Calls this server's own HTTP API, so that a tool passes the same guards and validation as any other caller. The
 * request is handed over in memory, its body parsed already.
 */
@Injectable()
export class OwnApi {
  constructor(private readonly adapterHost: HttpAdapterHost) {}

  async send({ method, path, headers, body }: ApiRequest, caller: Caller): Promise<ApiAnswer> {
    const request = Object.assign(new OwnRequest(caller), { method, url: path, headers, body });
    const response = new ServerResponse(request);
    const content = contentOf(response);
    (this.adapterHost.httpAdapter.getHttpServer() as Server).emit('request', request, response);
    const text = await content;
    return {
      status: response.statusCode,
      headers: response.getHeaders(),
      body: text ? (JSON.parse(text) as ApiAnswer['body']) : undefined,
    };
  }
}

/** Takes the place of the socket. No route behind a tool streams, so all comes with the call of `end`. */
function contentOf(response: ServerResponse): Promise<string | undefined> {
  return new Promise((resolve) => {
    response.end = ((content?: string | Buffer) => {
      if (!response.headersSent) response.writeHead(response.statusCode);
      resolve(content?.toString());
      response.emit('close');
      return response;
    }) as ServerResponse['end'];
  });
}
