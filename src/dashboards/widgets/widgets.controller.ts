import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../../mcp/tool.decorator.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import { PageQuery } from '../../platform/http/page.js';
import type { Project } from '../../projects/project.entity.js';
import { CurrentProject } from '../../projects/visible-project.js';
import { SetupWrite } from '../../setup-runs/setup-write.decorator.js';
import { CreateWidgetDto, UpdateWidgetDto, WidgetDto, WidgetPageDto } from './widget.dto.js';
import { WidgetsService } from './widgets.service.js';

@ApiTags('Dashboards')
@Controller('api/projects/:projectId/dashboards/:dashboardId/widgets')
export class WidgetsController {
  constructor(private readonly widgets: WidgetsService) {}

  @Get()
  @Endpoint({
    access: 'viewer',
    summary: 'List widgets',
    description: "Lists a dashboard's widgets, oldest first.",
    returns: WidgetPageDto,
  })
  list(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') dashboardId: string,
    @Query() page: PageQuery,
  ): Promise<WidgetPageDto> {
    return this.widgets.list(project, dashboardId, page);
  }

  @Post()
  @Tool('create_widget', { effect: 'adds' })
  @SetupWrite({
    summary: 'Create a widget',
    description:
      'Adds a widget to a dashboard. A stats query takes metrics, groupBy and filters as query_stats does, and chart; ' +
      'a funnel query funnelId; a journeys query maybe start. The layout is on 12 columns; by default the next free place.',
    returns: WidgetDto,
    status: 201,
    errors: ['plan_limit', 'missing_reference', 'not_kept'],
  })
  create(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') dashboardId: string,
    @Body() input: CreateWidgetDto,
  ): Promise<WidgetDto> {
    return this.widgets.create(project, dashboardId, input);
  }

  @Get(':widgetId')
  @Endpoint({ access: 'viewer', summary: 'Get a widget', description: 'Returns one widget.', returns: WidgetDto })
  get(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') dashboardId: string,
    @IdParam('widgetId') id: string,
  ): Promise<WidgetDto> {
    return this.widgets.get(project, dashboardId, id);
  }

  @Patch(':widgetId')
  @Tool('update_widget', { effect: 'changes' })
  @SetupWrite({
    summary: 'Change a widget',
    description: 'Replaces the given fields, a query or layout as a whole.',
    returns: WidgetDto,
    errors: ['missing_reference', 'not_kept'],
  })
  update(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') dashboardId: string,
    @IdParam('widgetId') id: string,
    @Body() input: UpdateWidgetDto,
  ): Promise<WidgetDto> {
    return this.widgets.update(project, dashboardId, id, input);
  }

  @Delete(':widgetId')
  @Tool('delete_widget', { effect: 'changes' })
  @SetupWrite({ summary: 'Delete a widget', description: 'Deletes a widget.' })
  remove(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') dashboardId: string,
    @IdParam('widgetId') id: string,
  ): Promise<void> {
    return this.widgets.remove(project, dashboardId, id);
  }
}
