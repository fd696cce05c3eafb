import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

const postgresUrl = process.env.TEST_DATABASE_URL;
const EMPTY_DATABASE = '.cache/empty-database';

export const onPostgres = Boolean(postgresUrl);

export interface TestDatabase {
  env: { DATABASE_URL?: string; DATA_DIR?: string };
  drop(): Promise<void>;
}

/** A new, empty database: on the PostgreSQL in TEST_DATABASE_URL if that is set, else embedded. */
export async function createDatabase(): Promise<TestDatabase> {
  if (!postgresUrl) {
    const folder = await mkdtemp(join(tmpdir(), 'tallyback-test-'));
    if (existsSync(EMPTY_DATABASE)) await cp(EMPTY_DATABASE, folder, { recursive: true });
    return { env: { DATA_DIR: folder }, drop: () => rm(folder, { recursive: true }) };
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await administer(`CREATE DATABASE ${name}`);
  const url = new URL(postgresUrl);
  url.pathname = name;
  return { env: { DATABASE_URL: url.href }, drop: () => administer(`DROP DATABASE ${name} WITH (FORCE)`) };
}

async function administer(sql: string) {
  const client = new pg.Client(postgresUrl);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}
