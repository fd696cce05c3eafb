import type { NestExpressApplication } from '@nestjs/platform-express';
import { createRequire } from 'node:module';
import type * as assembly from './assemble-app.js';
import { Clock } from './platform/clock.js';
import type { Settings } from './platform/settings.js';
import { tuneForLoading } from './platform/v8-tuning.js';

/** The whole server, not yet listening. `tallyback serve` and the tests both start from here. */
export function createApp(settings: Settings, clock = new Clock()): Promise<NestExpressApplication> {
  tuneForLoading();
  // `require` reads these two thousand files in a sixth less time than `import` does.
  const { assembleApp } = createRequire(import.meta.url)('./assemble-app.js') as typeof assembly;
  return assembleApp(settings, clock);
}
