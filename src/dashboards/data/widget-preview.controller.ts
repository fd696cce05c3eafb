import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import type { Project } from '../../projects/project.entity.js';
import { CurrentProject } from '../../projects/visible-project.js';
import { PreviewWidgetDto, WidgetReportDto } from './dashboard-data.dto.js';
import { DashboardDataService } from './dashboard-data.service.js';

@ApiTags('Dashboards')
@Controller('api/projects/:projectId/widgets/preview')
export class WidgetPreviewController {
  constructor(private readonly data: DashboardDataService) {}

  @Post()
  @Endpoint({
    access: 'viewer',
    summary: 'Preview a widget',
    description: 'Returns what a widget with this query would show, or why it cannot. Saves nothing.',
    returns: WidgetReportDto,
  })
  preview(@CurrentProject() project: Project, @Body() draft: PreviewWidgetDto): Promise<WidgetReportDto> {
    return this.data.preview(project, draft);
  }
}
