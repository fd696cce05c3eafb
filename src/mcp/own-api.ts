import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { once } from 'node:events';
import { Agent, type IncomingHttpHeaders, type IncomingMessage, request, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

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

const LOOPBACK_FOR: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** Calls this server's own HTTP API, so that a tool passes the same guards and validation as any other caller. */
@Injectable()
export class OwnApi implements OnApplicationShutdown {
  // Idle sockets are dropped before the server's five seconds end, so that none closes under a request.
  private readonly agent = new Agent({ keepAlive: true, timeout: 3000 });

  constructor(private readonly adapterHost: HttpAdapterHost) {}

  async send({ method, path, headers, body }: ApiRequest, authorization: string): Promise<ApiAnswer> {
    const { address, port } = (this.adapterHost.httpAdapter.getHttpServer() as Server).address() as AddressInfo;
    const outgoing = request({
      agent: this.agent,
      host: LOOPBACK_FOR[address] ?? address,
      port,
      method,
      path,
      headers: { ...headers, authorization, ...(body && { 'content-type': 'application/json' }) },
    });
    const [response] = (await once(outgoing.end(body && JSON.stringify(body)), 'response')) as [IncomingMessage];
    const content = await text(response);
    return {
      status: response.statusCode as number,
      headers: response.headers,
      body: content ? (JSON.parse(content) as ApiAnswer['body']) : undefined,
    };
  }

  onApplicationShutdown(): void {
    this.agent.destroy();
  }
}
