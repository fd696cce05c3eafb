import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { ClientConfig } from 'pg';
import { lock } from 'proper-lockfile';
import { StartupError } from '../startup-error.js';
import type { EmbeddedWorkerData } from './embedded-worker.js';

/** A running server renews its lock. One left by a crash is taken over after this long. */
const STALE_LOCK_MS = 5000;

/** PGlite in a worker thread. It has no passwords, so it listens in a private folder and never on a TCP port. */
export class EmbeddedServer {
  private constructor(
    readonly address: ClientConfig,
    readonly stop: () => Promise<void>,
  ) {}

  static async start(dataDir: string): Promise<EmbeddedServer> {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    const unlock = await lockFolder(dataDir);
    const socketFolder = await mkdtemp(join(tmpdir(), 'tallyback-'));
    const socketPath =
      process.platform === 'win32' ? `\\\\.\\pipe\\tallyback-${randomUUID()}` : join(socketFolder, 'socket');

    const workerData: EmbeddedWorkerData = { folder: join(dataDir, 'postgres'), socketPath };
    const worker = new Worker(new URL('./embedded-worker.js', import.meta.url), { workerData });
    await once(worker, 'message');

    const stream: ClientConfig['stream'] = () => {
      const socket = connect({ path: socketPath });
      // pg would connect the socket itself, by PostgreSQL's own naming, which a named pipe cannot follow.
      return Object.assign(socket, { connect: () => socket });
    };
    return new EmbeddedServer({ user: 'postgres', database: 'postgres', ssl: false, stream }, async () => {
      worker.postMessage('stop');
      await once(worker, 'message');
      await worker.terminate();
      await rm(socketFolder, { recursive: true });
      await unlock();
    });
  }
}

async function lockFolder(dataDir: string): Promise<() => Promise<void>> {
  try {
    return await lock(dataDir, {
      lockfilePath: join(dataDir, 'lock'),
      stale: STALE_LOCK_MS,
      update: 1000,
      retries: { retries: 14, factor: 1, minTimeout: 500 },
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    throw new StartupError(`Another Tallyback is using ${dataDir}. Stop it, or choose another DATA_DIR.`);
  }
}
