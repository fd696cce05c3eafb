import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** Every `.example` name is this machine, and no other name is anything. */
export const LOOPBACK_ONLY = '--host-resolver-rules=MAP *.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

export async function eventually<Result>(find: () => Result | Promise<Result>) {
  for (let tries = 0; tries < 3000; tries++) {
    const found = await find();
    if (found) return found;
    await sleep(10);
  }
  throw new Error(`Never happened: ${find}`);
}

/**
 * A shop at shop.example whose pages load the built tracker from stats.example, which keeps what it is sent.
 * `/status/500` and its like answer with that status.
 */
export class Site {
  port!: number;
  /** The markup of a path's page, after the snippet. */
  page: (path: string) => string = () => '';
  snippet = () => `<script defer src="${this.url('/script.js', 'stats.example')}" data-project="p"></script>`;
  /** The statuses of the next answers to events; 202 after them. */
  answers: number[] = [];
  requests: { method?: string; url?: string; headers: IncomingHttpHeaders; body: string }[] = [];

  private server = createServer(async (request, response) => {
    const { method, url = '', headers } = request;
    const path = url.split('?')[0];
    if (path.endsWith('/api/events')) {
      this.requests.push({ method, url, headers, body: await text(request) });
      const cors = { 'Access-Control-Allow-Origin': '*', 'Cache-Control': 'no-store' };
      response.writeHead(this.answers.shift() ?? 202, cors).end('{}');
    } else this.serve(path, response);
  });

  private serve(path: string, response: ServerResponse) {
    const send = (type: string, body: string | Buffer) => response.writeHead(200, { 'Content-Type': type }).end(body);
    if (path.endsWith('/script.js')) send('text/javascript', readFileSync('dist/public/script.js'));
    else if (path.startsWith('/status/')) response.writeHead(Number(path.slice(-3))).end();
    else if (path.startsWith('/files/')) send('application/octet-stream', 'a file');
    else send('text/html; charset=utf-8', `<!doctype html><head>${this.snippet()}</head><body>${this.page(path)}`);
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  url(path: string, host = 'shop.example') {
    return `http://${host}:${this.port}${path}`;
  }

  get events() {
    return this.requests.flatMap(({ body }) => JSON.parse(body).events);
  }

  /** The shop's own URLs are given as paths. */
  get views() {
    return this.events.filter(({ type }) => type === 'pageview').map(({ url }) => url.replace(this.url(''), ''));
  }

  get clicks() {
    return this.events.filter(({ type }) => type === 'click').map(({ element }) => element);
  }

  get problems() {
    return this.events.filter(({ type }) => type === 'problem');
  }

  get custom() {
    return this.events.filter(({ type, name }) => type === 'custom' && name !== 'end');
  }

  /** Everything that was sent, for judging what leaves the browser. */
  get sent() {
    return JSON.stringify(this.requests);
  }
}
