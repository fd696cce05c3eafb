import { Injectable, type OnModuleInit } from '@nestjs/common';
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { EarlyRoutes } from '../http/early-routes.js';
import { Problem } from '../http/problem.js';
import { Settings } from '../settings.js';
import { Metrics } from './metrics.js';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Not part of the API: it has a token of its own, which needs no database, so that it can report on an outage. */
@Injectable()
export class MetricsRoute implements OnModuleInit {
  constructor(
    private readonly earlyRoutes: EarlyRoutes,
    private readonly settings: Settings,
    private readonly metrics: Metrics,
  ) {}

  onModuleInit(): void {
    this.earlyRoutes.add('/metrics', (request, response) => this.answer(request, response));
  }

  private async answer({ headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const { metricsToken } = this.settings;
    if (!metricsToken) throw new Problem('not_found', 'Metrics are off. To turn them on, set METRICS_TOKEN.');
    if (!timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${metricsToken}`))) {
      const detail = 'Send METRICS_TOKEN as "Authorization: Bearer".';
      throw new Problem('unauthenticated', detail).withHeader('WWW-Authenticate', 'Bearer');
    }
    const { contentType, text } = await this.metrics.scrape();
    response.writeHead(200, { 'Content-Type': contentType, 'Cache-Control': 'no-store' }).end(text);
  }
}
