import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../mcp/tool.decorator.js';
import { Csv } from '../platform/csv/csv.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import type { Project } from '../projects/project.entity.js';
import { CurrentProject } from '../projects/visible-project.js';
import { JourneysDto, JourneysQuery } from './journey.dto.js';
import { JOURNEYS_CSV } from './journeys.csv.js';
import { JourneysService } from './journeys.service.js';

@ApiTags('Reports')
@Controller('api/projects/:projectId/journeys')
export class JourneysController {
  constructor(private readonly journeys: JourneysService) {}

  @Get()
  @Tool('get_journeys', { effect: 'reads', visitorText: true })
  @Csv(JOURNEYS_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'Get journeys',
    description:
      "The commonest sequences of pages, clicks and events from start, up to end, or from a visit's beginning.",
    returns: JourneysDto,
    errors: ['missing_reference'],
  })
  report(@CurrentProject() project: Project, @Query() query: JourneysQuery): Promise<JourneysDto> {
    return this.journeys.report(project, query);
  }
}
