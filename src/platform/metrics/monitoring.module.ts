import { Module } from '@nestjs/common';
import { RequestLog } from '../logging/request-log.js';
import { MetricsRoute } from './metrics-route.js';
import { Metrics } from './metrics.js';

/** Apart from `PlatformModule`, because commands have no HTTP server to watch. */
@Module({ providers: [Metrics, MetricsRoute, RequestLog] })
export class MonitoringModule {}
