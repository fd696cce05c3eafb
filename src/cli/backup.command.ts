import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { withIdleFolder } from '../backup/folder-copy.js';
import { writeBackup } from '../backup/write-backup.js';
import { Clock } from '../platform/clock.js';
import { readSettings } from '../platform/settings.js';
import { StartupError } from '../platform/startup-error.js';
import { type Command, explainSystemError } from './command.js';

function backUpTo(output: Writable): Promise<void> {
  const { databaseUrl, dataDir } = readSettings();
  const write = (folder: string): Promise<void> =>
    writeBackup({ databaseUrl, dataDir: folder }, output, new Clock().now());
  return databaseUrl ? write(dataDir) : withIdleFolder(dataDir, write);
}

/** The file gets its name only once it is whole and on disk. */
async function backUpToFile(file: string): Promise<void> {
  if (existsSync(file)) throw new StartupError(`${file} exists already. Choose another name, or delete it first.`);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const output = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
  await once(output, 'open');
  try {
    await backUpTo(output);
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  console.log(`Wrote ${file}.`);
}

export const backup: Command = {
  name: 'backup',
  summary: 'Writes the whole database to a new file, or with - to standard output. The server may keep running.',
  operands: ['file'],

  run: ([file = '']) =>
    (file === '-' ? backUpTo(process.stdout) : backUpToFile(file)).catch(explainSystemError('No backup was written')),
};
