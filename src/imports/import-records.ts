import { Injectable } from '@nestjs/common';
import { Clock } from '../platform/clock.js';
import { Database } from '../platform/database/database.js';
import { Problem } from '../platform/http/problem.js';
import { ImportGone } from './import-error.js';
import type { ImportSummaryDto } from './import.dto.js';
import { HistoryImport } from './import.entity.js';
import { ImportedDays } from './imported-days.js';

const MOST_RUNNING = 5;

type Key = Pick<HistoryImport, 'id' | 'projectId'>;

/** Moves imports from one status to the next. Each move is a transaction, and a project's take turns. */
@Injectable()
export class ImportRecords {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly days: ImportedDays,
  ) {}

  create(fields: Pick<HistoryImport, 'id' | 'projectId' | 'fileNames' | 'dryRun'>): Promise<HistoryImport> {
    return this.locked(fields, async () => {
      const { manager } = this.database;
      if ((await manager.countBy(HistoryImport, { projectId: fields.projectId, status: 'running' })) >= MOST_RUNNING) {
        throw Problem.retryLater(
          'rate_limited',
          `The project has ${MOST_RUNNING} imports under way. Wait for one.`,
          30,
        );
      }
      const now = this.clock.now();
      const start = {
        createdAt: now,
        aliveAt: now,
        status: 'running',
        progress: 0,
        error: null,
        summary: null,
      } as const;
      await manager.insert(HistoryImport, { ...fields, ...start });
      return { ...fields, ...start };
    });
  }

  /** Which days are free depends on how the imports ahead of it end. */
  async hasTurn({ id, projectId }: Key): Promise<boolean> {
    const running = await this.database.manager.find(HistoryImport, {
      where: { projectId, status: 'running' },
      order: { createdAt: 'ASC', id: 'ASC' },
    });
    const place = running.findIndex((other) => other.id === id);
    if (place < 0) throw new ImportGone();
    return running.slice(0, place).every(({ dryRun }) => dryRun);
  }

  async report({ id }: Key, progress: number): Promise<void> {
    const sign = { progress, aliveAt: this.clock.now() };
    const { affected } = await this.database.manager.update(HistoryImport, { id, status: 'running' }, sign);
    if (!affected) throw new ImportGone();
  }

  /** Nothing can fail or remove the import while `work` runs. */
  whileRunning<Result>(key: Key, work: () => Promise<Result>): Promise<Result> {
    return this.locked(key, async () => {
      if (!(await this.database.manager.existsBy(HistoryImport, { id: key.id, status: 'running' }))) {
        throw new ImportGone();
      }
      return work();
    });
  }

  finish(key: Key, summary: ImportSummaryDto, publish: () => Promise<void>): Promise<void> {
    return this.whileRunning(key, async () => {
      await publish();
      await this.database.manager.update(HistoryImport, { id: key.id }, { status: 'done', progress: 1, summary });
    });
  }

  /** Does nothing to an import that has ended. */
  fail({ id, projectId }: Key, error: string): Promise<void> {
    return this.locked({ id, projectId }, async () => {
      const { manager } = this.database;
      const { affected } = await manager.update(HistoryImport, { id, status: 'running' }, { status: 'failed', error });
      if (affected) await this.days.erase(projectId, id);
    });
  }

  remove({ id, projectId }: Key): Promise<void> {
    return this.locked({ id, projectId }, async () => {
      await this.days.erase(projectId, id);
      await this.database.manager.delete(HistoryImport, { id });
    });
  }

  private locked<Result>({ projectId }: Key, work: () => Promise<Result>): Promise<Result> {
    return this.database.locked(`imports ${projectId}`, work);
  }
}
