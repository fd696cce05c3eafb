import { setTimeout } from 'node:timers/promises';
import type { Day } from '../day-close/calendar.js';
import type { ProjectDays } from '../day-close/project-days.js';
import { Site } from '../ingest/steps/site.js';
import type { Project } from '../projects/project.entity.js';
import { counted } from '../setup-runs/words.js';
import { DaySums } from './day-sums.js';
import type { DateOrder } from './files/dates.js';
import type { Table } from './files/table.js';
import { type PackedFile, sizeOf } from './files/unpack.js';
import { ImportError } from './import-error.js';
import type { ImportRecords } from './import-records.js';
import type { Source } from './import.dto.js';
import type { HistoryImport } from './import.entity.js';
import type { ImportedDays } from './imported-days.js';
import type { ExportReader, ExportSummary, Importer, ImportScope, Staging } from './importer.js';
import { recognize } from './recognize.js';

const ROWS_PER_WRITE = 2500;
/** Roughly the part of an import's time that goes into reading and staging. */
const READING_SHARE = 0.5;

interface Pending {
  staging: Staging<{ day: Day }>;
  days: Set<Day>;
  count: number;
}

export interface RunServices {
  records: ImportRecords;
  days: ImportedDays;
  projectDays: ProjectDays;
  importers: Record<Source, Importer>;
}

/** One import from its files to its publication: read and stage the rows, sum up each day, then show them all. */
export class ImportRun implements ImportScope {
  readonly importId: string;
  readonly site: Site;

  private readonly stopper = new AbortController();
  private readonly taken = new Set<Day>();
  private readonly claimed = new Set<Day>();
  private readonly skipped = new Set<Day>();
  private readonly unfinished = new Set<Day>();
  private withData = new Set<Day>();
  private today: Day = '';
  private shareRead = 0;
  private sums: DaySums | undefined;
  private reported = 0;

  constructor(
    private readonly services: RunServices,
    readonly record: HistoryImport,
    project: Project,
    private readonly dateOrder: DateOrder | undefined,
  ) {
    this.importId = record.id;
    this.site = new Site(project);
  }

  /** From 0 to 1. It never goes back, though a day may have to be summed up again. */
  get progress(): number {
    const ofTheRead = this.sums ? READING_SHARE + (1 - READING_SHARE) * this.sums.shareDone : 1;
    return (this.reported = Math.max(this.reported, this.shareRead * ofTheRead));
  }

  takes(day: Day): boolean {
    const verdict = day >= this.today ? this.unfinished : this.withData.has(day) ? this.skipped : this.taken;
    return verdict.add(day) === this.taken;
  }

  /** Makes `run` throw the reason, at its next step. */
  stop(reason: unknown): void {
    this.stopper.abort(reason);
  }

  async run(files: PackedFile[]): Promise<void> {
    const { records, days, projectDays, importers } = this.services;
    const { source, tables, notes } = await recognize(files);
    while (!(await records.hasTurn(this.record))) {
      await setTimeout(500);
      this.stopper.signal.throwIfAborted();
    }
    this.today = await projectDays.today(this.site.settings);
    this.withData = await days.withData(this.record.projectId);

    const importer = importers[source];
    const reader = importer.reader(this, tables);
    if (!this.record.dryRun) this.sums = this.sumsOf(importer, tables);
    let found: ExportSummary;
    try {
      await this.read(importer, reader, tables);
      found = reader.finish();
      await this.sums?.finish();
    } finally {
      await this.sums?.settle();
    }
    const { totals, notes: leftOut } = found;
    if (this.unfinished.size > 0) leftOut.push(`Left out: ${counted(this.unfinished.size, 'day')} from today on.`);
    const taken = [...this.taken].sort();

    const summary = {
      source,
      from: taken[0] ?? null,
      to: taken.at(-1) ?? null,
      days: taken.length,
      totals,
      skippedDays: [...this.skipped].sort(),
      notes: [...notes, ...leftOut],
    };
    await records.finish(this.record, summary, () => days.publish(this, importer.stagingTable));
  }

  private async read(importer: Importer, reader: ExportReader<{ day: Day }>, tables: Table[]): Promise<void> {
    const { dryRun, projectId } = this.record;
    const perByte = 1 / sizeOf(tables.map(({ file }) => file));
    const empty = (): Pending => ({ staging: importer.staging(projectId), days: new Set(), count: 0 });
    let pending = empty();
    // The database stores one batch while the next is read.
    let writing = Promise.resolve();
    const write = async (): Promise<void> => {
      await writing;
      writing = this.stage(pending, tables).catch((error) => this.stop(error));
      pending = empty();
    };
    try {
      for (const table of tables) {
        for await (const rows of table.rows(this.dateOrder, (bytes) => (this.shareRead += bytes * perByte))) {
          this.stopper.signal.throwIfAborted();
          const staged = rows.map((row) => reader.read(table, row)).filter((row) => row !== undefined);
          if (staged.length === 0 || dryRun) continue;
          pending.staging.add(staged);
          pending.count += staged.length;
          for (const { day } of staged) pending.days.add(day);
          if (pending.count >= ROWS_PER_WRITE) await write();
        }
      }
      if (pending.count > 0) await write();
    } finally {
      await writing;
    }
    this.stopper.signal.throwIfAborted();
  }

  private async stage(batch: Pending, tables: Table[]): Promise<void> {
    const { records, days } = this.services;
    const touched = [...batch.days];
    const fresh = touched.filter((day) => !this.claimed.has(day));
    if (fresh.length > 0 && !(await records.whileRunning(this.record, () => days.claim(this, fresh)))) {
      throw new ImportError('The project got data for one of the days meanwhile. Import the files again.');
    }
    for (const day of fresh) this.claimed.add(day);
    await days.holding(this, touched, () => batch.staging.store());
    // Of several files, each may have rows of every day.
    this.sums?.noteStaged(batch.days, tables.length === 1);
  }

  private sumsOf(importer: Importer, tables: Table[]): DaySums {
    const work = {
      sumUp: (day: Day) => importer.sumUp(this, tables, day).catch((error) => this.stop(error)),
      discard: (days: Day[]) => this.services.days.discardTotals(this, days),
    };
    return new DaySums(work, this.stopper.signal);
  }
}
