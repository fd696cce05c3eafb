import { Injectable, type OnModuleInit } from '@nestjs/common';
import { constants } from 'node:fs';
import { cp, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BackgroundJobs } from '../platform/background-jobs.js';
import { Database } from '../platform/database/database.js';
import { Settings } from '../platform/settings.js';
import { COPY_NAME, DATABASE_FOLDER, FAILURE_FILE, isWanted } from './folder-copy.js';

/** The server's side of `withIdleFolder`. */
@Injectable()
export class FolderCopier implements OnModuleInit {
  private readonly made = new Set<string>();

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly jobs: BackgroundJobs,
  ) {}

  onModuleInit(): void {
    if (!this.settings.databaseUrl) this.jobs.every(1, 'copy the database for a backup', () => this.answerWishes());
  }

  private async answerWishes(): Promise<void> {
    const { dataDir } = this.settings;
    const entries = await readdir(dataDir);
    for (const name of new Set(entries.flatMap((entry) => COPY_NAME.exec(entry) ?? []))) {
      const copy = join(dataDir, name);
      if (!(await isWanted(copy))) {
        // A copy has the day's salts, so one whose command was killed must not stay.
        const leftovers = entries.filter((entry) => entry.startsWith(name));
        for (const entry of leftovers) await rm(join(dataDir, entry), { recursive: true, force: true });
      } else if (!this.made.has(name)) {
        this.made.add(name);
        await this.copyTo(copy);
      }
    }
  }

  /** The transaction holds the only connection, so no file changes meanwhile. */
  private async copyTo(copy: string): Promise<void> {
    const draft = join(copy, 'draft');
    await mkdir(copy, { recursive: true, mode: 0o700 });
    try {
      await this.database.transaction(async () => {
        await this.database.query('CHECKPOINT');
        const options = { recursive: true, mode: constants.COPYFILE_FICLONE };
        await cp(join(this.settings.dataDir, DATABASE_FOLDER), draft, options).catch(async (error: Error) => {
          // If the copy filled the disk, it must be gone before the database writes again.
          await rm(draft, { recursive: true, force: true });
          throw error;
        });
      });
      await rename(draft, join(copy, DATABASE_FOLDER));
    } catch (error) {
      await writeFile(join(copy, FAILURE_FILE), (error as Error).message);
    }
  }
}
