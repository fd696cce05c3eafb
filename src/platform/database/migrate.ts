import { type DataSource, MigrationExecutor } from 'typeorm';
import { StartupError } from '../startup-error.js';

/** Applies all pending migrations or none. The lock lets replicas start together. */
export async function migrate(dataSource: DataSource): Promise<void> {
  await dataSource.transaction(async (manager) => {
    await manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))`);
    const executor = new MigrationExecutor(dataSource, manager.queryRunner);

    const known = new Set(dataSource.migrations.map((migration) => migration.constructor.name));
    const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
    if (unknown) {
      throw new StartupError(`This database is from a newer Tallyback (it has ${unknown.name}). Upgrade to open it.`);
    }
    await executor.executePendingMigrations();
  });
}
