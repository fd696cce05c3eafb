import { lstat, readdir, readFile, readlink, rm, rmdir, stat, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { StartupError } from '../startup-error.js';

/** A running server renews its lock. One whose holder cannot be looked up is taken over after this long. */
const STALE_LOCK_MS = 5000;
/** An empty temporary file, named by this, the lock's identity and the holder's process id. */
const HOLDER = 'tallyback-lock.';

// proper-lockfile would end the process on this signal. Ignored, as Node has it, the write fails as on a full disk.
process.on('SIGXFSZ', () => {});

/** Keeps every other process out of the folder, until the returned function is called. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const lockfilePath = join(folder, 'lock');
  // Naming the holder only saves time, so it may fail: away from Linux, or on a full disk.
  await releaseIfHolderDied(lockfilePath).catch(() => {});
  const retries = { retries: 28, factor: 1, minTimeout: 250 };
  const unlock = await lock(folder, { lockfilePath, stale: STALE_LOCK_MS, update: 1000, retries }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
      throw new StartupError(`Another Tallyback is using ${folder}. Stop it, or choose another DATA_DIR.`);
    },
  );
  const holder = await nameHolder(lockfilePath).catch(() => undefined);
  return async () => {
    if (holder) await rm(holder, { force: true });
    await unlock();
  };
}

async function nameHolder(lockfilePath: string): Promise<string> {
  const prefix = await holderPrefix(lockfilePath);
  for (const earlier of await holdersWith(prefix)) await unlink(earlier);
  await writeFile(prefix + process.pid, '', { flag: 'wx' });
  return prefix + process.pid;
}

async function releaseIfHolderDied(lockfilePath: string): Promise<void> {
  const prefix = await holderPrefix(lockfilePath);
  const [holder] = await holdersWith(prefix);
  if (!holder || isRunning(Number(holder.slice(prefix.length)))) return;
  // Anyone can write to the temporary folder.
  if ((await lstat(holder)).uid !== process.getuid?.()) return;
  // Of several that start at once, only one gets past this, so none removes another's new lock.
  await unlink(holder);
  await rmdir(lockfilePath);
}

async function holdersWith(prefix: string): Promise<string[]> {
  return (await readdir(tmpdir())).map((name) => join(tmpdir(), name)).filter((path) => path.startsWith(prefix));
}

/** A process id means something only within one boot and one container, and only for the lock that it took. */
async function holderPrefix(lockfilePath: string): Promise<string> {
  const boot = (await readFile('/proc/sys/kernel/random/boot_id', 'utf8')).trim();
  const container = (await readlink('/proc/self/ns/pid')).replace(/\D/g, '');
  const { dev, ino, birthtimeNs } = await stat(lockfilePath, { bigint: true });
  return join(tmpdir(), `${HOLDER}${boot}.${container}.${dev}.${ino}.${birthtimeNs}.`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
