import { Injectable } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { get } from 'node:https';
import type { LookupFunction } from 'node:net';
import { Readable } from 'node:stream';

/** Fetches what a stranger names, such as a client's metadata, without letting them reach the server's own network. */
@Injectable()
export class PublicWeb {
  isPublic(address: string): boolean {
    return ipaddr.process(address).range() === 'unicast';
  }

  /** A GET over https that follows no redirect, and refuses a private address before it connects. */
  async fetch(address: string | URL, { headers, signal }: RequestInit = {}): Promise<Response> {
    const url = new URL(address);
    const found = await lookup(url.hostname.replace(/^\[|\]$/g, ''), { all: true });
    if (!found.every((entry) => this.isPublic(entry.address))) throw new Error(`${url.host} is not a public address`);

    // It connects to the addresses that were checked: a second look-up could give others.
    const checked: LookupFunction = (_host, _options, done) => done(null, found);
    const options = {
      headers: { ...Object.fromEntries(new Headers(headers)), 'user-agent': 'Tallyback' },
      signal: signal ?? undefined,
      agent: false,
      autoSelectFamily: true,
      lookup: checked,
    };
    const [answer] = (await once(get(url, options), 'response')) as [IncomingMessage];
    if (answer.statusCode !== 200) {
      answer.destroy();
      throw new Error(`${url.host} answered ${answer.statusCode}`);
    }
    const cacheControl = answer.headers['cache-control'] ?? '';
    return new Response(Readable.toWeb(answer) as ReadableStream, { headers: { 'cache-control': cacheControl } });
  }
}
