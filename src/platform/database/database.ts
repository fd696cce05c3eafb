import { TransactionHost } from '@nestjs-cls/transactional';
import type { TransactionalAdapterTypeOrm } from '@nestjs-cls/transactional-adapter-typeorm';
import { Injectable } from '@nestjs/common';
import { ClsService } from 'nestjs-cls';
import { createHash } from 'node:crypto';
import type { PoolClient } from 'pg';
import { DataSource, type EntityManager } from 'typeorm';
import { Problem } from '../http/problem.js';
import { OpenDatabase } from './open-database.js';
import { Turns } from './turns.js';

/** SQL that each connection parses and plans once. */
export interface PreparedStatement {
  name: string;
  text: string;
}

/** For constant SQL on hot paths. Connections keep every statement, so never build `text` from input. */
export function prepared(text: string): PreparedStatement {
  return { name: createHash('sha256').update(text).digest('hex').slice(0, 32), text };
}

const LOCK = prepared(`SELECT set_config('lock_timeout', '30s', true), pg_advisory_xact_lock(hashtextextended($1, 0))`);

// A limit that the operator has set, for the role or the database, holds instead.
const LIMIT_TIME = `SELECT set_config('statement_timeout', '30s', true) WHERE current_setting('statement_timeout') = '0'`;
const QUERY_CANCELED = '57014';

const TENANT = Symbol('tenant');
const SNAPSHOT = Symbol('snapshot');

/**
 * The one way to the database. Everything here joins the caller's transaction, if there is one. That matters: the
 * embedded database has a single connection, so asking for another inside a transaction would wait for ever.
 */
@Injectable()
export class Database {
  private readonly snapshots: Turns;
  private readonly locks = new Turns({
    places: Number.MAX_SAFE_INTEGER,
    placesPerLine: 1,
    refusal: 'Too many other changes are waiting, and this one was not made. Try again shortly.',
  });

  constructor(
    private readonly dataSource: DataSource,
    private readonly transactions: TransactionHost<TransactionalAdapterTypeOrm>,
    private readonly cls: ClsService,
    private readonly open: OpenDatabase,
  ) {
    this.snapshots = new Turns({
      places: Math.ceil(open.connections / 2),
      refusal: 'Too many other reports are waiting. Try again shortly.',
    });
  }

  get manager(): EntityManager {
    return this.cls.get<EntityManager | undefined>(SNAPSHOT) ?? this.transactions.tx;
  }

  transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.isInTransaction ? work() : this.transactions.withTransaction(work);
  }

  /** The snapshots that `work` takes wait in the tenant's own line, where they hold up no other tenant's. */
  onBehalfOf<Result>(tenant: string, work: () => Result): Result {
    return this.cls.run(() => {
      this.cls.set(TENANT, tenant);
      return work();
    });
  }

  /**
   * Runs `work` on one consistent view of the data, for reads that take several statements. Such reads may be slow,
   * so they get at most half of the connections, and each statement a time limit.
   */
  snapshot<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.isInTransaction) return work();
    const tenant = this.cls.get<string | undefined>(TENANT) ?? '';
    return this.snapshots.take(tenant, () => this.cls.run(() => this.inNewSnapshot(work)));
  }

  /**
   * Runs `work` in a transaction that holds the named lock, across replicas, until it ends. Of those that want one
   * lock, only the first waits in the database: the others would use up the connections.
   */
  locked<Result>(lockName: string, work: () => Promise<Result>): Promise<Result> {
    const lockAndWork = (): Promise<Result> =>
      this.transaction(async () => {
        await this.query(LOCK, [lockName]);
        return work();
      });
    return this.isInTransaction ? lockAndWork() : this.locks.take(lockName, lockAndWork);
  }

  async query<Row = unknown>(sql: string | PreparedStatement, values: unknown[] = []): Promise<Row[]> {
    const joined = this.manager.queryRunner;
    const runner = joined ?? this.dataSource.createQueryRunner();
    try {
      const client = (await runner.connect()) as PoolClient;
      const result = await client.query({ ...(typeof sql === 'string' ? { text: sql } : sql), values });
      return result.rows as Row[];
    } finally {
      if (!joined) await runner.release();
    }
  }

  private get isInTransaction(): boolean {
    return this.manager.queryRunner !== undefined;
  }

  /** Round trips are most of a quick report's time, and TypeORM would take three to begin this. */
  private async inNewSnapshot<Result>(work: () => Promise<Result>): Promise<Result> {
    const runner = this.dataSource.createQueryRunner();
    await runner.connect();
    this.cls.set(SNAPSHOT, runner.manager);
    try {
      await this.query(`BEGIN ISOLATION LEVEL REPEATABLE READ; ${this.open.isEmbedded ? '' : LIMIT_TIME}`);
      const result = await work();
      await this.query('COMMIT');
      return result;
    } catch (error) {
      await this.query('ROLLBACK').catch(() => {});
      return explainTimeLimit(error);
    } finally {
      this.cls.set(SNAPSHOT, undefined);
      await runner.release();
    }
  }
}

function explainTimeLimit(error: unknown): never {
  if ((error as { code?: string }).code !== QUERY_CANCELED) throw error;
  throw Problem.retryLater('unavailable', 'This took too long. Ask for a shorter range, or try again later.', 30);
}
