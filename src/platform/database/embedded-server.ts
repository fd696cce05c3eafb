import { Logger } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Client, DatabaseError, PoolConfig } from 'pg';
import { StartupError } from '../startup-error.js';
import type { EmbeddedWorkerData } from './embedded-worker.js';
import { lockFolder } from './folder-lock.js';
import { DatabaseUnavailable } from './is-unavailable.js';

const RESTART_PAUSE_MS = 2000;

/**
 * PGlite in a worker thread. It has no passwords, so it listens in a private folder and never on a TCP port.
 * PostgreSQL gives up when it cannot write its log, and counts on being started again: this does that.
 */
export class EmbeddedServer {
  readonly address: PoolConfig = {
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    stream: () => this.openSocket(),
    onConnect: (client) => {
      (client as Client).connection.on('errorMessage', (error: DatabaseError) => {
        if (error.severity === 'PANIC' || error.severity === 'FATAL') this.restart(error);
      });
    },
  };

  /** Settles once the database takes connections. */
  readonly ready: Promise<void>;

  private readonly logger = new Logger('Database');
  /** Unset while the database is down. */
  private worker: Worker | undefined;
  private restarting: Promise<void> | undefined;
  private isStopping = false;

  private constructor(
    dataDir: string,
    private readonly workerData: EmbeddedWorkerData,
    private readonly cleanUp: () => Promise<void>,
  ) {
    this.ready = this.startWorker().catch(async (error: Error) => {
      await this.stop();
      throw new StartupError(`Cannot open the database in ${dataDir}: ${error.message}`);
    });
    this.ready.catch(() => {}); // It may fail before anyone waits for it.
  }

  static async start(dataDir: string): Promise<EmbeddedServer> {
    const server = await EmbeddedServer.launch(dataDir);
    await server.ready;
    return server;
  }

  /** Returns as soon as the thread runs, so that the caller can get on with its own start. */
  static async launch(dataDir: string): Promise<EmbeddedServer> {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    const unlock = await lockFolder(dataDir);
    const socketFolder = await mkdtemp(join(tmpdir(), 'tallyback-'));
    const socketPath =
      process.platform === 'win32' ? `\\\\.\\pipe\\tallyback-${randomUUID()}` : join(socketFolder, 'socket');

    return new EmbeddedServer(dataDir, { folder: join(dataDir, 'postgres'), socketPath }, async () => {
      await rm(socketFolder, { recursive: true });
      await unlock();
    });
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await this.restarting;
    const { worker } = this;
    if (worker) {
      worker.postMessage('stop');
      // If its last checkpoint fails, the next start recovers from the log.
      await once(worker, 'message').catch(() => {});
      await worker.terminate();
    }
    await this.cleanUp();
  }

  private async startWorker(): Promise<void> {
    const worker = new Worker(new URL('./embedded-worker.js', import.meta.url), { workerData: this.workerData });
    await once(worker, 'message');
    this.worker = worker.on('error', (error: Error) => this.restart(error));
  }

  private restart(cause: Error): void {
    const { worker } = this;
    if (!worker || this.isStopping) return;
    this.worker = undefined;
    this.logger.error(`The embedded database stopped, and will be started again: ${cause.message}`);
    this.restarting = this.replace(worker);
  }

  private async replace(worker: Worker): Promise<void> {
    await worker.terminate();
    while (!this.worker && !this.isStopping) {
      await this.startWorker().catch((error: Error) => {
        this.logger.error(`The embedded database cannot start yet: ${error.message}`);
        return sleep(RESTART_PAUSE_MS);
      });
    }
  }

  private openSocket(): Socket {
    const socket = connect({ path: this.workerData.socketPath });
    if (!this.worker) socket.destroy(new DatabaseUnavailable('the embedded database is starting again'));
    // pg would connect the socket itself, by PostgreSQL's own naming, which a named pipe cannot follow.
    return Object.assign(socket, { connect: () => socket });
  }
}
