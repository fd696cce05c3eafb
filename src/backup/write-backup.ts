import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { QueryRunner } from 'typeorm';
import { MIGRATION_TABLE } from '../platform/database/connection-options.js';
import { StartupError } from '../platform/startup-error.js';
import { VERSION } from '../platform/version.js';
import {
  BATCH_SIZE,
  type Ending,
  FORMAT,
  FORMAT_VERSION,
  type Header,
  type TableHeading,
  TRANSFER_SETTINGS,
} from './backup-format.js';
import { Catalogue, quoted, type Table } from './catalogue.js';
import { KEPT_ROWS, SALT_COLUMN } from './salts.js';
import { inUnmigratedDatabase, type Location } from './unmigrated-database.js';

const MOST_ROWS_AT_ONCE = 1000;

const line = (value: Header | TableHeading | Ending): string => `${JSON.stringify(value)}\n`;

export const nothingToBackUp = (): StartupError =>
  new StartupError('There is no Tallyback database here to back up. Check DATABASE_URL or DATA_DIR.');

/** Streams one snapshot of the database to `output`. */
export function writeBackup(location: Location, output: Writable, now: Date): Promise<void> {
  return inUnmigratedDatabase(location, 'REPEATABLE READ', (runner) =>
    pipeline(backupLines(runner, now), createGzip(), output),
  );
}

async function* backupLines(runner: QueryRunner, now: Date): AsyncGenerator<string> {
  await runner.query(TRANSFER_SETTINGS);
  const catalogue = new Catalogue(runner);
  const tables = await catalogue.tables();
  if (!tables.some(({ name }) => name === MIGRATION_TABLE)) throw nothingToBackUp();
  // Stops only a migration, which could rewrite a table under the snapshot.
  await runner.query(`LOCK ${tables.map(({ name }) => quoted(name)).join(', ')} IN ACCESS SHARE MODE`);

  const applied = await runner.manager.query<{ name: string }[]>(`SELECT name FROM ${MIGRATION_TABLE} ORDER BY id`);
  const migrations = applied.map(({ name }) => name);
  yield line({
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    version: VERSION,
    createdAt: now.toISOString(),
    migrations,
  });

  let rows = 0;
  for (const table of tables.filter(({ name }) => name !== MIGRATION_TABLE)) {
    yield line({ table: table.name, columns: table.columns.map(({ name }) => name) });
    rows += yield* rowLines(runner, table);
  }
  // Sequences know no snapshots. Read last, they are past every value in the rows.
  yield line({ rows, sequences: await catalogue.sequences() });
}

/** Returns how many there were. A row may be a few bytes or a whole day's totals, so batches adapt to their size. */
async function* rowLines(runner: QueryRunner, { name, columns }: Table): AsyncGenerator<string, number> {
  const values = columns.map((column) => `${column.name === SALT_COLUMN ? 'NULL' : quoted(column.name)}::text`);
  await runner.query(`
    DECLARE backup NO SCROLL CURSOR FOR
    SELECT to_json(ARRAY[${values.join(', ')}])::text AS line FROM ${quoted(name)} WHERE ${KEPT_ROWS[name] ?? 'true'}`);

  let count = 0;
  for (let wanted = 8; ;) {
    const batch = await runner.manager.query<{ line: string }[]>(`FETCH ${wanted} FROM backup`);
    const text = batch.map((row) => `${row.line}\n`).join('');
    count += batch.length;
    yield text;
    if (batch.length < wanted) break;
    wanted = Math.min(MOST_ROWS_AT_ONCE, 2 * wanted, Math.ceil((wanted * BATCH_SIZE) / text.length));
  }
  await runner.query('CLOSE backup');
  return count;
}
