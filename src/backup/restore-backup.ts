import type { Readable } from 'node:stream';
import { MigrationExecutor, QueryFailedError, type QueryRunner } from 'typeorm';
import { distributeTables, workersOf } from '../citus/distribute-tables.js';
import { MIGRATION_TABLE } from '../platform/database/connection-options.js';
import { StartupError } from '../platform/startup-error.js';
import { damaged, type Ending, type Header, isRow, TRANSFER_SETTINGS } from './backup-format.js';
import { Catalogue, quoted } from './catalogue.js';
import { fromNewerVersion, linesOf, parseHeader, parseMark } from './read-backup.js';
import { renewSalts } from './salts.js';
import { TableLoader } from './table-loader.js';
import { inUnmigratedDatabase, type Location } from './unmigrated-database.js';

// SQLSTATE classes: data exception, integrity constraint violation.
const BAD_ROWS = /^2[23]/;

/** Builds the schema that the backup had, loads it and migrates on, in one transaction. */
export async function restoreBackup(location: Location, input: Readable): Promise<Header> {
  const lines = linesOf(input);
  const header = parseHeader((await lines.next()).value ?? '');

  await inUnmigratedDatabase(location, 'READ COMMITTED', async (runner) => {
    await runner.query(TRANSFER_SETTINGS);
    // A server that starts meanwhile waits for this lock.
    await runner.query(`SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))`);
    await requireEmpty(runner);

    const migrations = new MigrationExecutor(runner.dataSource, runner);
    await migrateTo(header, migrations);
    // The rows may not fit on a coordinator, so they go straight to its workers.
    const hasWorkers = (await workersOf(runner)).length > 0;
    if (hasWorkers) await distributeTables(runner);
    await withoutForeignKeys(runner, () => load(runner, lines)).catch((error: NodeJS.ErrnoException) => {
      const isBadRow = error instanceof QueryFailedError && BAD_ROWS.test((error as { code?: string }).code ?? '');
      throw isBadRow ? damaged(`the database refuses a row (${error.message.slice(0, 200)})`) : error;
    });
    await migrations.executePendingMigrations();
    if (hasWorkers) await distributeTables(runner);
    await renewSalts(runner);
    for (const { name } of await new Catalogue(runner).tables()) await runner.query(`ANALYZE ${quoted(name)}`);
  });
  return header;
}

async function requireEmpty(runner: QueryRunner): Promise<void> {
  if ((await new Catalogue(runner).tables()).length === 0) return;
  throw new StartupError(
    'This database is not empty, and was left as it is. ' +
      'Restore into a new DATA_DIR or a newly created PostgreSQL database, before any server starts on it.',
  );
}

async function migrateTo(header: Header, executor: MigrationExecutor): Promise<void> {
  const pending = await executor.getPendingMigrations();
  for (const name of header.migrations) {
    const migration = pending.find((candidate) => candidate.name === name);
    if (!migration) throw fromNewerVersion(header);
    await executor.executeMigration(migration);
  }
}

/** So the order of tables and rows does not matter, and each key is checked once for a whole table. */
async function withoutForeignKeys(runner: QueryRunner, work: () => Promise<void>): Promise<void> {
  const keys = await new Catalogue(runner).foreignKeys();
  for (const { table, name } of keys) await runner.query(`ALTER TABLE ${table} DROP CONSTRAINT ${quoted(name)}`);
  await work();
  for (const { table, name, definition } of keys) {
    await runner.query(`ALTER TABLE ${table} ADD CONSTRAINT ${quoted(name)} ${definition}`);
  }
}

async function load(runner: QueryRunner, lines: AsyncIterable<string>): Promise<void> {
  const awaited = new Map((await new Catalogue(runner).tables()).map((table) => [table.name, table]));
  awaited.delete(MIGRATION_TABLE);
  // Rows that a migration inserts are in the backup too.
  for (const name of awaited.keys()) await runner.query(`DELETE FROM ${quoted(name)}`);

  let loader: TableLoader | undefined;
  let ending: Ending | undefined;
  let rows = 0;
  for await (const line of lines) {
    if (ending) throw damaged('it goes on after its end');
    if (loader && isRow(line)) {
      await loader.add(line);
      rows++;
      continue;
    }
    await loader?.flush();
    const mark = parseMark(line);
    if ('rows' in mark) {
      ending = mark;
      continue;
    }
    const table = awaited.get(mark.table);
    if (!table) throw damaged('it has a table that its migrations do not make');
    awaited.delete(mark.table);
    loader = new TableLoader(runner, table, mark);
  }

  if (!ending) throw damaged('it is cut off');
  if (ending.rows !== rows) throw damaged(`it has ${rows} rows, and should have ${ending.rows}`);
  if (awaited.size > 0) throw damaged(`it lacks ${[...awaited.keys()].join(', ')}`);
  for (const [name, value] of Object.entries(ending.sequences)) {
    await runner.query('SELECT setval($1, $2)', [quoted(name), value]);
  }
}
