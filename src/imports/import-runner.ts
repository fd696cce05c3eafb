import { type BeforeApplicationShutdown, Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { setTimeout } from 'node:timers/promises';
import { LessThan } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { ProjectDays } from '../day-close/project-days.js';
import { BackgroundJobs } from '../platform/background-jobs.js';
import { Clock } from '../platform/clock.js';
import { Database } from '../platform/database/database.js';
import { Settings } from '../platform/settings.js';
import type { Project } from '../projects/project.entity.js';
import { listFiles, type PackedFile, shownName } from './files/unpack.js';
import { closeUploads, type Upload } from './files/upload.js';
import { ImportError, ImportGone } from './import-error.js';
import { ImportRecords } from './import-records.js';
import { ImportRun, type RunServices } from './import-run.js';
import type { ImportOptions } from './import.dto.js';
import { HistoryImport } from './import.entity.js';
import { ImportedDays } from './imported-days.js';
import { PlausibleImporter } from './plausible/plausible-importer.js';
import { UmamiImporter } from './umami/umami-importer.js';

const REPORT_EVERY_MS = 500;
const DEAD_AFTER_MS = 60_000;
const PREVIEWS_KEPT_MS = 86_400_000;
const INTERRUPTED = 'The server stopped during the import, and nothing was imported. Import the files again.';
const FAULT = "The server failed, and has logged why. Nothing was imported. Ask the server's admin.";

/** Runs imports in the process that got their files, and clears up after those whose process died. */
@Injectable()
export class ImportRunner implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger(ImportRunner.name);
  private readonly services: RunServices;
  /** By id. An import is here before its row exists, so that no sweep takes it for dead. */
  private readonly own = new Map<string, { run: ImportRun; ended: Promise<void> } | undefined>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly jobs: BackgroundJobs,
    private readonly records: ImportRecords,
    days: ImportedDays,
    projectDays: ProjectDays,
    plausible: PlausibleImporter,
    umami: UmamiImporter,
  ) {
    this.services = { records, days, projectDays, importers: { plausible, umami } };
  }

  async onApplicationBootstrap(): Promise<void> {
    this.jobs.every(20, 'clear up after dead imports', () => this.sweep());
    await this.sweep();
  }

  async beforeApplicationShutdown(): Promise<void> {
    const running = [...this.own.values()];
    for (const one of running) one?.run.stop(new ImportError(INTERRUPTED));
    for (const one of running) await one?.ended;
  }

  /** Returns once the import is under way. It closes the uploads, whatever happens. */
  async start(project: Project, uploads: Upload[], { dryRun, dateOrder }: ImportOptions): Promise<HistoryImport> {
    const id = uuid();
    const release = (): Promise<void> => closeUploads(uploads).finally(() => this.own.delete(id));
    this.own.set(id, undefined);
    try {
      const files = await listFiles(uploads);
      const fileNames = uploads.map(({ originalname }) => shownName(originalname));
      const record = await this.records.create({ id, projectId: project.id, fileNames, dryRun });
      const run = new ImportRun(this.services, record, project, dateOrder);
      const ended = this.runToEnd(run, files)
        .finally(release)
        .catch((error: Error) => this.logger.error(`Import ${id} is left for the sweep`, error.stack));
      this.own.set(id, { run, ended });
      return record;
    } catch (error) {
      await release();
      throw error;
    }
  }

  private async runToEnd(run: ImportRun, files: PackedFile[]): Promise<void> {
    const ending = new AbortController();
    const reporting = this.reportUntil(ending.signal, run).catch((error) => run.stop(error));
    try {
      await run.run(files);
    } catch (error) {
      if (error instanceof ImportGone) return;
      if (!(error instanceof ImportError)) this.logger.error(`Import ${run.importId} failed`, (error as Error).stack);
      await this.records.fail(run.record, error instanceof ImportError ? error.message : FAULT);
    } finally {
      ending.abort();
      await reporting;
    }
  }

  private async reportUntil(signal: AbortSignal, run: ImportRun): Promise<void> {
    for (;;) {
      await setTimeout(REPORT_EVERY_MS, undefined, { signal });
      await this.records.report(run.record, Math.min(0.99, run.progress));
    }
  }

  private async sweep(): Promise<void> {
    const { manager } = this.database;
    const now = this.clock.now().getTime();
    for (const record of await manager.findBy(HistoryImport, { status: 'running' })) {
      // The embedded database has no other process that could be running it.
      const isSilent = !this.settings.databaseUrl || record.aliveAt.getTime() < now - DEAD_AFTER_MS;
      if (isSilent && !this.own.has(record.id)) await this.records.fail(record, INTERRUPTED);
    }
    await manager.delete(HistoryImport, { dryRun: true, createdAt: LessThan(new Date(now - PREVIEWS_KEPT_MS)) });
  }
}
