import { Logger } from '@nestjs/common';
import pg from 'pg';
import { DataSource } from 'typeorm';
import type { Settings } from '../settings.js';
import { StartupError } from '../startup-error.js';
import { builtFiles, CONNECTION_OPTIONS } from './connection-options.js';
import { EmbeddedServer } from './embedded-server.js';
import { migrate } from './migrate.js';
import { BoundedPool, WatchedPool } from './pools.js';
import { SnakeCaseNaming } from './snake-case-naming.js';

// A day has no time zone, so it must not become a `Date`.
pg.types.setTypeParser(pg.types.builtins.DATE, (day) => day);

// The embedded database is one backend: a second connection would share the first one's session.
const EMBEDDED_POOL = { max: 1, idleTimeoutMillis: 0, connectionTimeoutMillis: 60_000 };

const POSTGRES_POOL = {
  max: 12,
  idleTimeoutMillis: 60_000,
  connectionTimeoutMillis: 10_000,
  // A replica whose machine vanishes closes nothing, and its transactions would keep their locks for hours.
  onConnect: (client: pg.ClientBase) => client.query(`SET idle_in_transaction_session_timeout = '30s'`),
};

/** A connected and migrated database: PostgreSQL or, without `DATABASE_URL`, the embedded one. */
export class OpenDatabase {
  private constructor(
    readonly dataSource: DataSource,
    private readonly embedded: EmbeddedServer | undefined,
  ) {}

  static async open(settings: Settings, launched?: EmbeddedServer): Promise<OpenDatabase> {
    const embedded = settings.databaseUrl ? undefined : (launched ?? (await EmbeddedServer.launch(settings.dataDir)));
    await embedded?.ready;
    const dataSource = new DataSource({
      ...CONNECTION_OPTIONS,
      driver: { ...pg, Pool: embedded ? BoundedPool : WatchedPool },
      url: settings.databaseUrl,
      applicationName: 'tallyback',
      extra: embedded ? { ...embedded.address, ...EMBEDDED_POOL } : POSTGRES_POOL,
      entities: [builtFiles('**/*.entity.js')],
      namingStrategy: new SnakeCaseNaming(),
      poolErrorHandler: (error: Error) => Logger.warn(`Lost a database connection: ${error.message}`, 'Database'),
    });

    const open = new OpenDatabase(dataSource, embedded);
    try {
      await dataSource.initialize().catch((error: NodeJS.ErrnoException) => {
        if (embedded || !error.code) throw error;
        throw new StartupError(`Cannot connect to the database in DATABASE_URL: ${error.message || error.code}`);
      });
      await migrate(dataSource);
      return open;
    } catch (error) {
      await open.close();
      throw error;
    }
  }

  get isEmbedded(): boolean {
    return this.embedded !== undefined;
  }

  get connections(): number {
    return (this.isEmbedded ? EMBEDDED_POOL : POSTGRES_POOL).max;
  }

  /** What PostgreSQL's background processes would do; the embedded database has none. */
  async maintain(): Promise<void> {
    await this.dataSource.query('VACUUM (ANALYZE)');
    await this.dataSource.query('CHECKPOINT');
  }

  async close(): Promise<void> {
    if (this.dataSource.isInitialized) await this.dataSource.destroy();
    await this.embedded?.stop();
  }
}
