import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../../mcp/tool.decorator.js';
import { Csv } from '../../platform/csv/csv.decorator.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import type { Project } from '../../projects/project.entity.js';
import { CurrentProject } from '../../projects/visible-project.js';
import { DASHBOARD_CSV } from './dashboard-data.csv.js';
import { DashboardDataDto, DashboardDataQuery } from './dashboard-data.dto.js';
import { DashboardDataService } from './dashboard-data.service.js';

@ApiTags('Dashboards')
@Controller('api/projects/:projectId/dashboards/:dashboardId/data')
export class DashboardDataController {
  constructor(private readonly data: DashboardDataService) {}

  @Get()
  @Tool('get_dashboard_data', { effect: 'reads', visitorText: true })
  @Csv(DASHBOARD_CSV)
  @Endpoint({
    access: 'viewer',
    summary: "Get a dashboard's figures",
    description: "Returns the figures of all of a dashboard's widgets, with the top ten of each ranking.",
    returns: DashboardDataDto,
  })
  read(
    @CurrentProject() project: Project,
    @IdParam('dashboardId') dashboardId: string,
    @Query() query: DashboardDataQuery,
  ): Promise<DashboardDataDto> {
    return this.data.read(project, dashboardId, query);
  }
}
