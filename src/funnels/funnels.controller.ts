import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../mcp/tool.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { IdParam } from '../platform/http/id-param.decorator.js';
import { PageQuery } from '../platform/http/page.js';
import type { Project } from '../projects/project.entity.js';
import { CurrentProject } from '../projects/visible-project.js';
import { SetupWrite } from '../setup-runs/setup-write.decorator.js';
import { CreateFunnelDto, FunnelDto, FunnelPageDto, UpdateFunnelDto } from './funnel.dto.js';
import { FunnelsService } from './funnels.service.js';

@ApiTags('Funnels')
@Controller('api/projects/:projectId/funnels')
export class FunnelsController {
  constructor(private readonly funnels: FunnelsService) {}

  @Get()
  @Tool('list_funnels', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'List funnels',
    description: 'Lists the funnels with their steps, oldest first.',
    returns: FunnelPageDto,
  })
  list(@CurrentProject() project: Project, @Query() page: PageQuery): Promise<FunnelPageDto> {
    return this.funnels.list(project, page);
  }

  @Post()
  @Tool('create_funnel', { effect: 'adds' })
  @SetupWrite({
    summary: 'Create a funnel',
    description:
      'Counts the visitors who take the steps in order within a day, with anything in between. It counts from today on, not past days.',
    returns: FunnelDto,
    status: 201,
    errors: ['plan_limit', 'missing_reference'],
  })
  create(@CurrentProject() project: Project, @Body() input: CreateFunnelDto): Promise<FunnelDto> {
    return this.funnels.create(project, input);
  }

  @Get(':funnelId')
  @Tool('get_funnel', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'Get a funnel',
    description: "Returns one funnel's steps, without figures.",
    returns: FunnelDto,
  })
  get(@CurrentProject() project: Project, @IdParam('funnelId') id: string): Promise<FunnelDto> {
    return this.funnels.get(project, id);
  }

  @Patch(':funnelId')
  @Tool('update_funnel', { effect: 'changes' })
  @SetupWrite({
    summary: 'Change a funnel',
    description: 'Replaces the given fields. New steps start a new history; the earlier one is kept.',
    errors: ['missing_reference'],
    returns: FunnelDto,
  })
  update(
    @CurrentProject() project: Project,
    @IdParam('funnelId') id: string,
    @Body() input: UpdateFunnelDto,
  ): Promise<FunnelDto> {
    return this.funnels.update(project, id, input);
  }

  @Delete(':funnelId')
  @Tool('delete_funnel', { effect: 'changes' })
  @SetupWrite({
    summary: 'Delete a funnel',
    description: 'Deletes a funnel that no widget shows. An undo within 30 days loses no counted day.',
    errors: ['in_use'],
  })
  remove(@CurrentProject() project: Project, @IdParam('funnelId') id: string): Promise<void> {
    return this.funnels.remove(project, id);
  }
}
