import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { check, lock } from 'proper-lockfile';
import { StartupError } from '../platform/startup-error.js';
import { nothingToBackUp } from './write-backup.js';

/*
 * Only one process can open the embedded database, and it has one connection, which a long backup would take from the
 * events. So the command asks a running server for a copy of the files, and reads that. It asks by holding a lock in
 * the data folder: that takes no port and no password, and lapses if the command is killed.
 */

export const DATABASE_FOLDER = 'postgres';
export const FAILURE_FILE = 'failure';
export const COPY_NAME = /^copy-[\da-f-]{36}/;

const WISH = { realpath: false, stale: 30_000, update: 1000 };

export const isWanted = (copy: string): Promise<boolean> => check(`${copy}.wish`, WISH);

// Far more patient than a server that starts: a nightly backup must not take the folder from one that has stalled.
const isServed = (dataDir: string): Promise<boolean> =>
  check(dataDir, { lockfilePath: join(dataDir, 'lock'), stale: 60_000 });

/** Runs `work` on a data folder that no server is using: `dataDir` itself, or a copy of it as it is now. */
export async function withIdleFolder(dataDir: string, work: (folder: string) => Promise<void>): Promise<void> {
  if (!existsSync(join(dataDir, DATABASE_FOLDER))) throw nothingToBackUp();

  const copy = join(dataDir, `copy-${randomUUID()}`);
  const release = await lock(`${copy}.wish`, WISH);
  try {
    await work((await awaitCopy(dataDir, copy)) ? copy : dataDir);
  } finally {
    await rm(copy, { recursive: true, force: true });
    await release();
  }
}

/** False if there is no server, or no longer one. */
async function awaitCopy(dataDir: string, copy: string): Promise<boolean> {
  while (!existsSync(join(copy, DATABASE_FOLDER))) {
    const failure = await readFile(join(copy, FAILURE_FILE), 'utf8').catch(() => '');
    if (failure) throw new StartupError(`The server could not copy its database for the backup: ${failure}`);
    if (!(await isServed(dataDir))) return false;
    await setTimeout(100);
  }
  return true;
}
