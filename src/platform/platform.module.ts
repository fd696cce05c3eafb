import { type DynamicModule, Module, type OnApplicationBootstrap } from '@nestjs/common';
import { APP_FILTER, APP_PIPE } from '@nestjs/core';
import { BackgroundJobs } from './background-jobs.js';
import { Clock } from './clock.js';
import { DatabaseModule } from './database/database.module.js';
import { EmbeddedServer } from './database/embedded-server.js';
import { HealthController } from './health/health.controller.js';
import { EarlyRoutes } from './http/early-routes.js';
import { InputPipe } from './http/input.pipe.js';
import { ApiDocument } from './http/openapi.js';
import { ProblemFilter } from './http/problem.filter.js';
import { JsonLogger } from './logging/json-logger.js';
import { Settings } from './settings.js';
import { tuneForWork } from './v8-tuning.js';

/** What every module may inject without importing it. */
@Module({})
export class PlatformModule implements OnApplicationBootstrap {
  /** Without `launched`, it starts the embedded database itself, if the settings call for one. */
  static forRoot(settings: Settings, clock: Clock, launched?: EmbeddedServer): DynamicModule {
    return {
      module: PlatformModule,
      global: true,
      imports: [DatabaseModule],
      controllers: [HealthController],
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Clock, useValue: clock },
        { provide: EmbeddedServer, useFactory: () => launched },
        { provide: JsonLogger, useValue: new JsonLogger(settings.logLevel, clock) },
        { provide: APP_FILTER, useClass: ProblemFilter },
        { provide: APP_PIPE, useClass: InputPipe },
        BackgroundJobs,
        EarlyRoutes,
        ApiDocument,
      ],
      exports: [Settings, Clock, EmbeddedServer, JsonLogger, BackgroundJobs, EarlyRoutes, ApiDocument, DatabaseModule],
    };
  }

  onApplicationBootstrap(): void {
    tuneForWork();
  }
}
