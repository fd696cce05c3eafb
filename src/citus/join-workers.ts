import type { QueryRunner } from 'typeorm';
import { StartupError } from '../platform/startup-error.js';

interface Worker {
  host: string;
  port: number;
}

export function parseWorker(address: string): Worker {
  const [, host, port = '5432'] = /^([\w.-]+)(?::(\d{1,5}))?$/.exec(address) ?? [];
  if (!host) throw new StartupError(`"${address}" is not a worker's address. Write it as host or host:port.`);
  return { host, port: Number(port) };
}

/** Makes the database a coordinator of these workers, besides those that it has. */
export async function joinWorkers(runner: QueryRunner, workers: Worker[]): Promise<void> {
  const loaded = await runner.manager.query<unknown[]>(`SELECT FROM pg_settings WHERE name = 'citus.version'`);
  if (loaded.length === 0) {
    throw new StartupError(
      'This PostgreSQL does not run Citus. Install it, put citus first in shared_preload_libraries, and restart.',
    );
  }
  await runner.query('CREATE EXTENSION IF NOT EXISTS citus');

  for (const { host, port } of workers) {
    await runner.query('SELECT citus_add_node($1, $2)', [host, port]).catch((error: Error) => {
      throw new StartupError(
        `Cannot add the worker ${host}:${port}: ${error.message}\n` +
          'A worker needs a database of the same name, with the citus extension, that the coordinator may connect to.',
      );
    });
  }
}
