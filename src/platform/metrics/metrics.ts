import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { JsonLogger } from '../logging/json-logger.js';
import { Settings } from '../settings.js';

const DATABASE_STATE = `
  SELECT pg_database_size(current_database())::float8 AS bytes,
         (SELECT coalesce(extract(epoch FROM $1::timestamptz - min(starts_at)), 0)::float8
          FROM project_day WHERE state IN ('open', 'sealed')) AS "oldestOpenDay"`;

/** What this process reports to Prometheus. No label holds a project, a person or anything that a caller sent. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();
  private readonly requests = new Histogram({
    ...this.named('http_request_duration_seconds', 'Answered requests, by route.'),
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
  });
  private readonly faults = new Counter({
    ...this.named('faults_total', 'Warnings and errors, such as failed requests, jobs and closes.'),
    labelNames: ['level'],
  });
  private readonly databaseUp = new Gauge(this.named('database_up', '1 if the database answered this scrape.'));
  private readonly databaseBytes = new Gauge(this.named('database_size_bytes', 'The size of the database.'));
  private readonly oldestOpenDay = new Gauge(
    this.named('oldest_open_day_age_seconds', 'The time since the start of the oldest day that is not closed.'),
  );

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly logger: JsonLogger,
  ) {
    if (settings.metricsToken) collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 50 });
  }

  countRequest(method: string, route: string, status: number, seconds: number): void {
    if (this.settings.metricsToken) this.requests.observe({ method, route, status }, seconds);
  }

  async scrape(): Promise<{ contentType: string; text: string }> {
    const [state] = await this.database
      .query<{ bytes: number; oldestOpenDay: number }>(DATABASE_STATE, [this.clock.now()])
      .catch(() => []);
    this.databaseUp.set(state ? 1 : 0);
    if (state) {
      this.databaseBytes.set(state.bytes);
      this.oldestOpenDay.set(state.oldestOpenDay);
    }
    this.faults.reset();
    for (const [level, count] of Object.entries(this.logger.faults)) this.faults.inc({ level }, count);
    return { contentType: this.registry.contentType, text: await this.registry.metrics() };
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `tallyback_${name}`, help, registers: [this.registry] };
  }
}
