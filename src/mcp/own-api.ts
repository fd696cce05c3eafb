import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { once } from 'node:events';
import { type IncomingHttpHeaders, type IncomingMessage, request, type Server } from 'node:http';
import { finished } from 'node:stream/promises';
import type { Caller } from '../auth/caller.js';
import { connectAs } from '../auth/connections/own-calls.js';

export interface ApiRequest {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: object;
}

export interface ApiAnswer {
  status: number;
  headers: IncomingHttpHeaders;
  body?: Record<string, unknown>;
}

/** Calls this server's own HTTP API, so that a tool passes the same guards and validation as any other caller. */
@Injectable()
export class OwnApi {
  constructor(private readonly adapterHost: HttpAdapterHost) {}

  async send({ method, path, headers, body }: ApiRequest, caller: Caller): Promise<ApiAnswer> {
    const outgoing = request({
      createConnection: () => connectAs(caller, this.adapterHost.httpAdapter.getHttpServer() as Server),
      method,
      path,
      headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
    });
    const [response] = (await once(outgoing.end(body && JSON.stringify(body)), 'response')) as [IncomingMessage];
    let content = '';
    response.setEncoding('utf8').on('data', (chunk: string) => (content += chunk));
    await finished(response);
    return {
      status: response.statusCode as number,
      headers: response.headers,
      body: content ? (JSON.parse(content) as ApiAnswer['body']) : undefined,
    };
  }
}
