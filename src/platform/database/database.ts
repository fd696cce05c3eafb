import { TransactionHost } from '@nestjs-cls/transactional';
import type { TransactionalAdapterTypeOrm } from '@nestjs-cls/transactional-adapter-typeorm';
import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import type { PoolClient } from 'pg';
import { DataSource, type EntityManager } from 'typeorm';

/** SQL that each connection parses and plans once. */
export interface PreparedStatement {
  name: string;
  text: string;
}

/** For constant SQL on hot paths. Connections keep every statement, so never build `text` from input. */
export function prepared(text: string): PreparedStatement {
  return { name: createHash('sha256').update(text).digest('hex').slice(0, 32), text };
}

const LOCK = prepared('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))');

/**
 * The one way to the database. Everything here joins the caller's transaction, if there is one. That matters: the
 * embedded database has a single connection, so asking for another inside a transaction would wait for ever.
 */
@Injectable()
export class Database {
  constructor(
    private readonly dataSource: DataSource,
    private readonly transactions: TransactionHost<TransactionalAdapterTypeOrm>,
  ) {}

  get manager(): EntityManager {
    return this.transactions.tx;
  }

  transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.transactions.withTransaction(work);
  }

  /** Runs `work` on one consistent view of the data, for reads that take several statements. */
  snapshot<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.transactions.isTransactionActive()) return work();
    return this.transactions.withTransaction({ isolationLevel: 'REPEATABLE READ' }, work);
  }

  /** Runs `work` in a transaction that holds the named lock, across replicas, until it ends. */
  locked<Result>(lockName: string, work: () => Promise<Result>): Promise<Result> {
    return this.transaction(async () => {
      await this.query(LOCK, [lockName]);
      return work();
    });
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
}
