import { readdir, readFile, readlink, rm, rmdir, stat, unlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { StartupError } from '../startup-error.js';

/** A running server renews its lock. One whose holder cannot be looked up is taken over after this long. */
const STALE_LOCK_MS = 5000;
/** An empty file beside the lock, named by this, the lock's identity and the holder's process id. */
const HOLDER = 'lock-holder.';

// proper-lockfile would end the process on this signal. Ignored, as Node has it, the write fails as on a full disk.
process.on('SIGXFSZ', () => {});

/** Keeps every other process out of the folder, until the returned function is called. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const lockfilePath = join(folder, 'lock');
  // Naming the holder only saves time, so it may fail: away from Linux, or on a full disk.
  await releaseIfHolderDied(folder, lockfilePath).catch(() => {});
  const retries = { retries: 28, factor: 1, minTimeout: 250 };
  const unlock = await lock(folder, { lockfilePath, stale: STALE_LOCK_MS, update: 1000, retries }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
      throw new StartupError(`Another Tallyback is using ${folder}. Stop it, or choose another DATA_DIR.`);
    },
  );
  await forgetHolders(folder);
  await holderPrefix(lockfilePath)
    .then((prefix) => writeFile(join(folder, prefix + process.pid), ''))
    .catch(() => {});
  return async () => {
    await forgetHolders(folder);
    await unlock();
  };
}

async function releaseIfHolderDied(folder: string, lockfilePath: string): Promise<void> {
  const prefix = await holderPrefix(lockfilePath);
  const holder = (await readdir(folder)).find((name) => name.startsWith(prefix));
  if (!holder || isRunning(Number(holder.slice(prefix.length)))) return;
  // Of several that start at once, only one gets past this, so none removes another's new lock.
  await unlink(join(folder, holder));
  await rmdir(lockfilePath);
}

/** A process id means something only within one boot and one container, and only for the lock that it took. */
async function holderPrefix(lockfilePath: string): Promise<string> {
  const boot = (await readFile('/proc/sys/kernel/random/boot_id', 'utf8')).trim();
  const container = (await readlink('/proc/self/ns/pid')).replace(/\D/g, '');
  const { ino, birthtimeNs } = await stat(lockfilePath, { bigint: true });
  return `${HOLDER}${boot}.${container}.${ino}.${birthtimeNs}.`;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

async function forgetHolders(folder: string): Promise<void> {
  for (const name of await readdir(folder)) if (name.startsWith(HOLDER)) await rm(join(folder, name), { force: true });
}
