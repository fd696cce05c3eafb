import type { NestExpressApplication } from '@nestjs/platform-express';
import { createRequire } from 'node:module';
import type * as assembly from './assemble-app.js';
import { Clock } from './platform/clock.js';
import type * as embeddedServer from './platform/database/embedded-server.js';
import type { Settings } from './platform/settings.js';

// It reads the server's two thousand files in a sixth less time than `import` does.
const require = createRequire(import.meta.url);

/** The whole server, not yet listening. `tallyback serve` and the tests both start from here. */
export async function createApp(settings: Settings, clock = new Clock()): Promise<NestExpressApplication> {
  const { EmbeddedServer } = require('./platform/database/embedded-server.js') as typeof embeddedServer;
  // It starts in its own thread while the rest loads.
  const embedded = settings.databaseUrl ? undefined : await EmbeddedServer.launch(settings.dataDir);
  const { assembleApp } = require('./assemble-app.js') as typeof assembly;
  return assembleApp(settings, clock, embedded);
}
