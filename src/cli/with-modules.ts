import 'reflect-metadata';
import { type INestApplicationContext, Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Clock } from '../platform/clock.js';
import { JsonLogger } from '../platform/logging/json-logger.js';
import { PlatformModule } from '../platform/platform.module.js';
import { readSettings } from '../platform/settings.js';

@Module({})
class CommandModule {}

/** Opens the database and the given modules, with no HTTP server, for as long as `work` takes. */
export async function withModules(
  modules: Type[],
  work: (app: INestApplicationContext) => Promise<void>,
): Promise<void> {
  const imports = [PlatformModule.forRoot(readSettings(), new Clock()), ...modules];
  const app = await NestFactory.createApplicationContext(
    { module: CommandModule, imports },
    { logger: false, abortOnError: false },
  );
  app.useLogger(app.get(JsonLogger));
  try {
    await work(app);
  } finally {
    await app.close();
  }
}
