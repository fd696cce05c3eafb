import { Logger } from '@nestjs/common';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const ROUND_MS = 1000;
/** A connection is asked after once it has waited for an answer through this many rounds. */
const SILENT_ROUNDS = 3;
const PROBE_TIMEOUT_MS = 4000;

// A Citus coordinator that waits for a worker is listed as waiting for its client.
const AT_WORK = `
  SELECT pg_backend_pid() AS own,
         array(SELECT pid FROM pg_stat_activity
               WHERE pid = ANY($1) AND (wait_event_type IS DISTINCT FROM 'Client'
                 OR state = 'active' AND current_setting('citus.version', true) <> '')) AS working`;

// The database may not know that we hung up, and would keep their locks. After a failover the ids may be others'.
const END_ABANDONED = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE pid = ANY($1) AND wait_event_type = 'Client' AND state_change < clock_timestamp() - interval '2 s'
    AND (usename, datname, application_name) = (current_user, current_database(), current_setting('application_name'))`;

/** What pg's client has, beyond its declared type. */
type Connection = pg.PoolClient & { processID: number; readyForQuery: boolean };

const socketOf = (client: pg.Client): Socket => client.connection.stream as Socket;

/**
 * Ends connections that will never answer. A cut network or a failover closes nothing, and TCP takes a quarter of an
 * hour to give up. A time limit could not tell that from a long statement, so this asks over a new connection.
 */
export class Watchdog {
  /** While it is set, nobody needs to wait for a connection. */
  isUnreachable = false;

  private readonly logger = new Logger('Database');
  private readonly heard = new Map<Connection, { bytes: number; silentRounds: number }>();
  private abandoned: number[] = [];
  private isProbing = false;

  constructor(private readonly pool: pg.Pool) {
    pool.on('connect', (client) => this.heard.set(client as Connection, { bytes: 0, silentRounds: 0 }));
    pool.on('remove', (client) => this.heard.delete(client as Connection));
    const timer = setInterval(() => (pool.ended ? clearInterval(timer) : void this.round()), ROUND_MS).unref();
  }

  private async round(): Promise<void> {
    for (const [client, last] of this.heard) {
      const bytes = socketOf(client).bytesRead;
      const isSilent = !client.readyForQuery && bytes === last.bytes;
      this.heard.set(client, { bytes, silentRounds: isSilent ? last.silentRounds + 1 : 0 });
    }
    const silent = [...this.heard].filter(([, { silentRounds }]) => silentRounds >= SILENT_ROUNDS);
    if (this.isProbing || silent.length + this.abandoned.length === 0) return;

    this.isProbing = true;
    const working = await this.probe(silent.map(([client]) => client.processID));
    if (working) this.abandoned = [];
    // An answer that left just before the probe's may arrive just after it.
    await sleep(250);
    this.isProbing = false;

    const stillSilent = silent.filter(([client, { bytes }]) => socketOf(client).bytesRead === bytes);
    const lost = stillSilent.filter(([client]) => !working?.includes(client.processID)).map(([client]) => client);
    this.isUnreachable = !working && this.abandoned.length + lost.length > 0;
    if (lost.length === 0) return;

    this.logger.warn(`The database does not answer on ${lost.length} connections, which are given up.`);
    // The unused ones went the same way, and each would cost a request the same wait.
    const idle = [...this.heard.keys()].filter((client) => client.readyForQuery);
    for (const client of [...lost, ...idle]) {
      this.abandoned.push(client.processID);
      socketOf(client).destroy();
    }
  }

  /** Which of these backends may still answer. Nothing, if the database cannot be reached. */
  private async probe(backends: number[]): Promise<number[] | undefined> {
    const client = new pg.Client(this.pool.options).on('error', () => {}) as Connection;
    const timer = setTimeout(() => socketOf(client).destroy(), PROBE_TIMEOUT_MS);
    try {
      await client.connect();
      const [row] = (await client.query<{ own: number; working: number[] }>(AT_WORK, [backends])).rows;
      // A pooler in between makes up the ids, so they say nothing.
      if (row?.own !== client.processID) return backends;
      await client.query(END_ABANDONED, [this.abandoned]);
      return row.working;
    } catch (error) {
      // A refusal, such as for too many connections, is a sign of life.
      return error instanceof pg.DatabaseError ? backends : undefined;
    } finally {
      void client.end().finally(() => clearTimeout(timer));
    }
  }
}
