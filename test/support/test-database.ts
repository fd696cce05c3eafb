import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { EMPTY_TEMPLATE, migratedTemplate } from './templates.js';

const postgresUrl = process.env.TEST_DATABASE_URL;

/** As `host:port`, if the PostgreSQL is a Citus coordinator. They take the same user and password. */
export const citusWorkers = (postgresUrl && process.env.TEST_CITUS_WORKERS?.split(',')) || [];

export const onPostgres = Boolean(postgresUrl);
export const onCitus = citusWorkers.length > 0;

export interface TestDatabase {
  env: { DATABASE_URL?: string; DATA_DIR?: string };
  drop(): Promise<void>;
}

/** A new database for a server: on the PostgreSQL in TEST_DATABASE_URL if that is set, else embedded. */
export async function createDatabase(): Promise<TestDatabase> {
  if (!onPostgres) return copyOf(migratedTemplate());
  const database = await createEmptyDatabase();
  if (onCitus) await promisify(execFile)(process.execPath, ['dist/main.js', 'distribute'], { env: database.env });
  return database;
}

/** The same without tables. On Citus it has its workers, unless `joined` is false. */
export async function createEmptyDatabase({ joined = true } = {}): Promise<TestDatabase> {
  if (!onPostgres) return createEmptyFolder();
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const machines = [new URL(postgresUrl).host, ...citusWorkers];
  const urlOf = (host: string, pathname?: string) =>
    Object.assign(new URL(postgresUrl), { host }, pathname && { pathname }).href;
  const onEach = (sql: string, hosts = machines, database?: string) =>
    Promise.all(hosts.map((host) => administer(urlOf(host, database), sql)));

  const url = urlOf(machines[0], name);
  await onEach(`CREATE DATABASE ${name}`);
  if (onCitus) {
    await onEach(`ALTER DATABASE ${name} SET citus.shard_count = 4`);
    await onEach('CREATE EXTENSION citus', joined ? machines : citusWorkers, name);
    for (const [host, port] of joined ? citusWorkers.map((worker) => worker.split(':')) : [])
      await administer(url, `SELECT citus_add_node('${host}', ${port})`);
  }
  return { env: { DATABASE_URL: url }, drop: async () => void (await onEach(`DROP DATABASE ${name} WITH (FORCE)`)) };
}

export const createEmptyFolder = () => copyOf(EMPTY_TEMPLATE);

async function copyOf(template: string): Promise<TestDatabase> {
  const folder = await mkdtemp(join(tmpdir(), 'tallyback-test-'));
  if (existsSync(template)) await cp(template, folder, { recursive: true });
  return { env: { DATA_DIR: folder }, drop: () => rm(folder, { recursive: true }) };
}

/** Runs SQL over a connection of its own. */
export async function administer(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}
