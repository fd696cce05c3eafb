import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../mcp/tool.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { IdParam } from '../platform/http/id-param.decorator.js';
import type { Project } from '../projects/project.entity.js';
import { CurrentProject } from '../projects/visible-project.js';
import { SetupWrite } from '../setup-runs/setup-write.decorator.js';
import {
  AnnotationDto,
  AnnotationPageDto,
  AnnotationsQuery,
  CreateAnnotationDto,
  UpdateAnnotationDto,
} from './annotation.dto.js';
import { AnnotationsService } from './annotations.service.js';

@ApiTags('Annotations')
@Controller('api/projects/:projectId/annotations')
export class AnnotationsController {
  constructor(private readonly annotations: AnnotationsService) {}

  @Get()
  @Tool('list_annotations', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'List annotations',
    description: 'Lists the notes on days, oldest first.',
    returns: AnnotationPageDto,
  })
  list(@CurrentProject() project: Project, @Query() query: AnnotationsQuery): Promise<AnnotationPageDto> {
    return this.annotations.list(project, query);
  }

  @Post()
  @Tool('create_annotation', { effect: 'adds' })
  @SetupWrite({
    summary: 'Create an annotation',
    description: 'Notes what happened on a day, such as a release. Charts show it.',
    returns: AnnotationDto,
    status: 201,
    errors: ['plan_limit'],
  })
  create(@CurrentProject() project: Project, @Body() input: CreateAnnotationDto): Promise<AnnotationDto> {
    return this.annotations.create(project, input);
  }

  @Get(':annotationId')
  @Endpoint({
    access: 'viewer',
    summary: 'Get an annotation',
    description: 'Returns one annotation.',
    returns: AnnotationDto,
  })
  get(@CurrentProject() project: Project, @IdParam('annotationId') id: string): Promise<AnnotationDto> {
    return this.annotations.get(project, id);
  }

  @Patch(':annotationId')
  @Tool('update_annotation', { effect: 'changes' })
  @SetupWrite({
    summary: 'Change an annotation',
    description: 'Replaces the given fields.',
    returns: AnnotationDto,
  })
  update(
    @CurrentProject() project: Project,
    @IdParam('annotationId') id: string,
    @Body() input: UpdateAnnotationDto,
  ): Promise<AnnotationDto> {
    return this.annotations.update(project, id, input);
  }

  @Delete(':annotationId')
  @Tool('delete_annotation', { effect: 'changes' })
  @SetupWrite({
    summary: 'Delete an annotation',
    description: 'Deletes an annotation.',
  })
  remove(@CurrentProject() project: Project, @IdParam('annotationId') id: string): Promise<void> {
    return this.annotations.remove(project, id);
  }
}
