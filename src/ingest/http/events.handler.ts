import { Injectable } from '@nestjs/common';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { bearerToken } from '../../auth/connections/bearer.strategy.js';
import { Clock } from '../../platform/clock.js';
import { Problem } from '../../platform/http/problem.js';
import { Settings } from '../../platform/settings.js';
import type { ReceiptDto } from '../events.dto.js';
import { IngestService } from '../ingest.service.js';
import { memoize } from '../memoize.js';
import { MAX_BODY_BYTES, parseBatch, parseJson } from '../wire/sent-batch.js';
import { findClientAddress } from './client-address.js';
import { findProxyFault } from './proxy-fault.js';
import { BYTES_PER_EVENT, RateLimit } from './rate-limit.js';
import { readBody } from './read-body.js';

const PREFLIGHT = {
  'Access-Control-Allow-Methods': 'POST',
  // Not Authorization: a key in a page would be anyone's.
  'Access-Control-Allow-Headers': 'Content-Type',
  'Access-Control-Max-Age': '86400',
};

@Injectable()
export class EventsHandler {
  private readonly rateLimit = new RateLimit();
  // The same few proxies are asked about at every request. TRUST_PROXY lists addresses, so the hop does not matter.
  private readonly isTrusted = memoize(100, (address) => this.settings.isTrustedProxy(address, 0));

  constructor(
    private readonly ingest: IngestService,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('Access-Control-Allow-Origin', request.headers.origin ?? '*');
    // `sendBeacon` always sends credentials. The route reads no cookie, so allowing them gives nothing away.
    if (request.headers.origin) response.setHeader('Access-Control-Allow-Credentials', 'true');
    if (request.method === 'OPTIONS') return void response.writeHead(204, PREFLIGHT).end();
    if (request.method !== 'POST') throw new Problem('not_found', 'Send events with POST.');

    const receipt = JSON.stringify(await this.receive(request));
    response.writeHead(202, { 'Content-Type': 'application/json', 'Content-Length': receipt.length }).end(receipt);
  }

  private async receive(request: IncomingMessage): Promise<ReceiptDto> {
    const { headers, socket } = request;
    // Read first: a page that is being left may hang up before its events are stored.
    const client = findClientAddress(socket.remoteAddress ?? '', headers['x-forwarded-for'] as string, this.isTrusted);
    const body = await readBody(request, MAX_BODY_BYTES);
    const batch = parseBatch(parseJson(body));
    const acceptLanguage = headers['accept-language'];

    const key = bearerToken(headers.authorization);
    if (key) return this.ingest.submit(batch, { key, acceptLanguage }, body.length);

    const weight = Math.max(1, batch.events.length, Math.floor(body.length / BYTES_PER_EVENT));
    this.rateLimit.spend(client.address, weight, this.clock.now());
    const proxyFault = findProxyFault(request, client, this.isTrusted);
    const sender = { address: client.address, userAgent: headers['user-agent'], acceptLanguage, proxyFault };
    return this.ingest.submit(batch, sender, body.length);
  }
}
