import pg from 'pg';
import { DataSource, type QueryRunner } from 'typeorm';
import { CONNECTION_OPTIONS } from '../platform/database/connection-options.js';
import { EmbeddedServer } from '../platform/database/embedded-server.js';
import type { Settings } from '../platform/settings.js';
import { StartupError } from '../platform/startup-error.js';

export type Location = Pick<Settings, 'databaseUrl' | 'dataDir'>;

/**
 * Runs `work` in one transaction on the database as it is. The server's way in would migrate it first, but a backup
 * must change nothing, and a restore chooses its migrations.
 */
export async function inUnmigratedDatabase<Result>(
  { databaseUrl, dataDir }: Location,
  isolation: 'REPEATABLE READ' | 'READ COMMITTED',
  work: (runner: QueryRunner) => Promise<Result>,
): Promise<Result> {
  const embedded = databaseUrl ? undefined : await EmbeddedServer.start(dataDir);
  const dataSource = new DataSource({
    ...CONNECTION_OPTIONS,
    driver: pg,
    url: databaseUrl,
    applicationName: 'tallyback backup',
    extra: { ...embedded?.address, max: 1, connectionTimeoutMillis: 60_000 },
  });
  try {
    await dataSource.initialize().catch((error: NodeJS.ErrnoException) => {
      throw new StartupError(`Cannot connect to the database: ${error.message || error.code}`);
    });
    return await dataSource.transaction(isolation, (manager) => work(manager.queryRunner as QueryRunner));
  } finally {
    if (dataSource.isInitialized) await dataSource.destroy();
    await embedded?.stop();
  }
}
