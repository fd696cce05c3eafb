import { Body, Controller, Delete, Get, Patch, Post, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../mcp/tool.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { IdParam } from '../platform/http/id-param.decorator.js';
import { OptionalPageQuery, PageQuery } from '../platform/http/page.js';
import type { Project } from '../projects/project.entity.js';
import { CurrentProject } from '../projects/visible-project.js';
import { SetupWrite } from '../setup-runs/setup-write.decorator.js';
import {
  CreateDashboardDto,
  DashboardDetailsDto,
  DashboardDto,
  DashboardPageDto,
  UpdateDashboardDto,
} from './dashboard.dto.js';
import { DashboardsService } from './dashboards.service.js';
import { ArrangeWidgetsDto } from './widgets/widget.dto.js';
import { WidgetsService } from './widgets/widgets.service.js';

@ApiTags('Dashboards')
@Controller('api/projects/:projectId/dashboards')
export class DashboardsController {
  constructor(
    private readonly dashboards: DashboardsService,
    private readonly widgets: WidgetsService,
  ) {}

  @Get()
  @Tool('list_dashboards', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'List dashboards',
    description: 'Lists the dashboards, without their widgets, oldest first.',
    returns: DashboardPageDto,
  })
  list(@CurrentProject() project: Project, @Query() page: PageQuery): Promise<DashboardPageDto> {
    return this.dashboards.list(project, page);
  }

  @Post()
  @Tool('create_dashboard', { effect: 'adds' })
  @SetupWrite({
    summary: 'Create a dashboard',
    description: 'Creates an empty dashboard for widgets.',
    returns: DashboardDto,
    status: 201,
    errors: ['plan_limit'],
  })
  create(@CurrentProject() project: Project, @Body() input: CreateDashboardDto): Promise<DashboardDto> {
    return this.dashboards.create(project, input);
  }

  @Get(':dashboardId')
  @Tool('get_dashboard', { effect: 'reads' })
  @Endpoint({
    access: 'viewer',
    summary: 'Get a dashboard',
    description: "Returns a dashboard with its widgets' queries and layouts, without figures.",
    returns: DashboardDetailsDto,
  })
  get(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') id: string,
    @Query() page: OptionalPageQuery,
  ): Promise<DashboardDetailsDto> {
    return this.dashboards.get(project, id, page);
  }

  @Patch(':dashboardId')
  @Tool('update_dashboard', { effect: 'changes' })
  @SetupWrite({ summary: 'Change a dashboard', description: 'Replaces the given fields.', returns: DashboardDto })
  update(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') id: string,
    @Body() input: UpdateDashboardDto,
  ): Promise<DashboardDto> {
    return this.dashboards.update(project, id, input);
  }

  @Delete(':dashboardId')
  @Tool('delete_dashboard', { effect: 'changes' })
  @SetupWrite({ summary: 'Delete a dashboard', description: 'Deletes a dashboard and all its widgets.' })
  remove(@CurrentProject() project: Project, @IdParam('dashboardId') id: string): Promise<void> {
    return this.dashboards.remove(project, id);
  }

  @Put(':dashboardId/layout')
  @Tool('arrange_widgets', { effect: 'changes' })
  @SetupWrite({
    summary: 'Arrange widgets',
    description: "Moves and resizes many of a dashboard's widgets at once, on 12 columns. No other widget moves.",
    returns: DashboardDetailsDto,
  })
  async arrange(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') id: string,
    @Body() input: ArrangeWidgetsDto,
  ): Promise<DashboardDetailsDto> {
    await this.widgets.arrange(project, id, input);
    return this.dashboards.get(project, id);
  }
}
