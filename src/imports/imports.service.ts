import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import { findPage, mapPage, type Page, type PageQuery } from '../platform/http/page.js';
import { Problem } from '../platform/http/problem.js';
import type { Project } from '../projects/project.entity.js';
import type { Upload } from './files/upload.js';
import { ImportRecords } from './import-records.js';
import { ImportRunner } from './import-runner.js';
import { ImportDto, type ImportOptions } from './import.dto.js';
import { HistoryImport } from './import.entity.js';

@Injectable()
export class ImportsService {
  constructor(
    private readonly database: Database,
    private readonly records: ImportRecords,
    private readonly runner: ImportRunner,
  ) {}

  async start(project: Project, uploads: Upload[], options: ImportOptions): Promise<ImportDto> {
    if (uploads.length === 0) {
      throw Problem.invalid({ field: 'file', message: 'is required: send the export as multipart/form-data' });
    }
    return ImportDto.from(await this.runner.start(project, uploads, options));
  }

  async list(projectId: string, page: PageQuery): Promise<Page<ImportDto>> {
    const query = this.database.manager.createQueryBuilder(HistoryImport, 'record').where({ projectId, dryRun: false });
    return mapPage(await findPage(query, page, 'DESC'), (record) => ImportDto.from(record));
  }

  async get(projectId: string, id: string): Promise<ImportDto> {
    return ImportDto.from(await this.find(projectId, id));
  }

  async remove(projectId: string, id: string): Promise<void> {
    await this.records.remove(await this.find(projectId, id));
  }

  private async find(projectId: string, id: string): Promise<HistoryImport> {
    const record = await this.database.manager.findOneBy(HistoryImport, { id, projectId });
    if (!record) throw new Problem('not_found', 'The project has no import with this id.');
    return record;
  }
}
