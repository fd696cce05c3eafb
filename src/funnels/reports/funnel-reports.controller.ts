import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../../mcp/tool.decorator.js';
import { Csv } from '../../platform/csv/csv.decorator.js';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { IdParam } from '../../platform/http/id-param.decorator.js';
import type { Project } from '../../projects/project.entity.js';
import { CurrentProject } from '../../projects/visible-project.js';
import { FUNNEL_CSV } from './funnel-report.csv.js';
import { FunnelPreviewDto, FunnelReportDto, FunnelReportQuery, PreviewFunnelDto } from './funnel-report.dto.js';
import { FunnelReportsService } from './funnel-reports.service.js';

@ApiTags('Funnels')
@Controller('api/projects/:projectId/funnels')
export class FunnelReportsController {
  constructor(private readonly reports: FunnelReportsService) {}

  @Get(':funnelId/report')
  @Tool('get_funnel_report', { effect: 'reads', visitorText: true })
  @Csv(FUNNEL_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'Get a funnel report',
    description: 'Visitors and drop-off by step. missingDays were not counted: they are unknown, not zero.',
    returns: FunnelReportDto,
  })
  report(
    @CurrentProject() project: Project,
    @IdParam('funnelId') id: string,
    @Query() query: FunnelReportQuery,
  ): Promise<FunnelReportDto> {
    return this.reports.report(project, id, query);
  }

  @Post('preview')
  @Tool('preview_funnel', { effect: 'reads', visitorText: true, opaque: ['steps'] })
  @Endpoint({
    access: 'viewer',
    summary: 'Preview a funnel',
    description: "Counts draft steps, as in create_funnel, on today's traffic. Saves nothing.",
    returns: FunnelPreviewDto,
    errors: ['missing_reference'],
  })
  preview(@CurrentProject() project: Project, @Body() input: PreviewFunnelDto): Promise<FunnelPreviewDto> {
    return this.reports.preview(project, input);
  }
}
