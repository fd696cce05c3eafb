import { Controller, Delete, Get, Post, Query, UploadedFiles, UseInterceptors } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { IdParam } from '../platform/http/id-param.decorator.js';
import { PageQuery } from '../platform/http/page.js';
import { CurrentProject, type VisibleProject } from '../projects/visible-project.js';
import type { Upload } from './files/upload.js';
import { UploadsInterceptor } from './files/uploads.interceptor.js';
import { ImportDto, ImportFilesDto, ImportOptions, ImportPageDto } from './import.dto.js';
import { ImportsService } from './imports.service.js';

@ApiTags('Imports')
@Controller('api/projects/:projectId/imports')
export class ImportsController {
  constructor(private readonly imports: ImportsService) {}

  @Post()
  @UseInterceptors(UploadsInterceptor)
  @ApiConsumes('multipart/form-data')
  @ApiBody({ type: ImportFilesDto })
  @Endpoint({
    access: 'owner',
    summary: 'Preview or start an import',
    description:
      "Takes Plausible's full export or Umami's website_event table. Get the import until it is no longer running. " +
      'Days on which the project has data are left out, so importing twice doubles nothing.',
    returns: ImportDto,
    status: 202,
    errors: ['too_large', 'rate_limited'],
  })
  start(
    @CurrentProject() project: VisibleProject,
    @Query() options: ImportOptions,
    @UploadedFiles() uploads: Upload[] | undefined,
  ): Promise<ImportDto> {
    return this.imports.start(project, uploads ?? [], options);
  }

  @Get()
  @Endpoint({
    access: 'owner',
    summary: 'List imports',
    description: 'Newest first, without previews.',
    returns: ImportPageDto,
  })
  list(@CurrentProject() project: VisibleProject, @Query() page: PageQuery): Promise<ImportPageDto> {
    return this.imports.list(project.id, page);
  }

  @Get(':id')
  @Endpoint({
    access: 'owner',
    summary: 'Get an import',
    description: 'Its progress, and then its figures or its error. A preview is kept for a day.',
    returns: ImportDto,
  })
  get(@CurrentProject() project: VisibleProject, @IdParam('id') id: string): Promise<ImportDto> {
    return this.imports.get(project.id, id);
  }

  @Delete(':id')
  @Endpoint({
    access: 'owner',
    summary: 'Remove an import',
    description: 'Takes the days that it added out of every report, or stops it if it is running. Other days stay.',
  })
  remove(@CurrentProject() project: VisibleProject, @IdParam('id') id: string): Promise<void> {
    return this.imports.remove(project.id, id);
  }
}
