import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Tool } from '../mcp/tool.decorator.js';
import { Csv } from '../platform/csv/csv.decorator.js';
import { Endpoint } from '../platform/http/endpoint.decorator.js';
import { CurrentProject, type VisibleProject } from '../projects/visible-project.js';
import { PanelDto } from './query/panel.dto.js';
import { QueryDto, QueryResultDto } from './query/query.dto.js';
import { ClickedElementsService } from './reports/clicked-elements.service.js';
import { CustomEventsService } from './reports/custom-events.service.js';
import { OverviewService } from './reports/overview.service.js';
import { RealtimeService } from './reports/realtime.service.js';
import {
  ClickedElementsDto,
  ClickedElementsQueryDto,
  CustomEventsDto,
  ListQueryDto,
  OverviewDto,
  OverviewQueryDto,
  PreviewRuleDto,
  RealtimeDto,
  RulePreviewDto,
  TopDto,
} from './reports/reports.dto.js';
import { CLICKED_ELEMENTS_CSV, EVENTS_CSV, OVERVIEW_CSV, QUERY_CSV, REALTIME_CSV } from './stats.csv.js';
import { StatsService } from './stats.service.js';

const REPORT = { effect: 'reads', visitorText: true } as const;

@ApiTags('Reports')
@Controller('api/projects/:projectId')
export class StatsController {
  constructor(
    private readonly stats: StatsService,
    private readonly overview: OverviewService,
    private readonly realtime: RealtimeService,
    private readonly elements: ClickedElementsService,
    private readonly events: CustomEventsService,
  ) {}

  @Post('query')
  @Tool('query_stats', REPORT)
  @Csv(QUERY_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'Query statistics',
    description:
      'Returns metrics, grouped and filtered by dimensions. A page, exitPath, rule (its id) or hour combines with one ' +
      'other dimension. conversionRate needs a rule or event.',
    returns: QueryResultDto,
    errors: ['not_kept', 'missing_reference'],
  })
  query(@CurrentProject() project: VisibleProject, @Body() input: QueryDto): Promise<QueryResultDto> {
    return this.stats.query(project, input);
  }

  @Post('panel')
  @Endpoint({
    access: 'viewer',
    summary: 'Query statistics for a panel',
    description:
      'Takes what /query takes. A question that is not kept, or names a deleted rule, gets a 200 with the refusal.',
    returns: PanelDto,
  })
  panel(@CurrentProject() project: VisibleProject, @Body() input: QueryDto): Promise<PanelDto> {
    return this.stats.panel(project, input);
  }

  @Get('overview')
  @Tool('get_overview', REPORT)
  @Csv(OVERVIEW_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'Get the overview',
    description: 'Returns totals against the period before, a series, and top pages, sources and events.',
    returns: OverviewDto,
  })
  getOverview(@CurrentProject() project: VisibleProject, @Query() query: OverviewQueryDto): Promise<OverviewDto> {
    return this.overview.get(project, query);
  }

  @Get('realtime')
  @Tool('get_realtime', REPORT)
  @Csv(REALTIME_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'Get the last 30 minutes',
    description: 'Returns the visitors, pages and sources of the last 30 minutes.',
    returns: RealtimeDto,
  })
  getRealtime(@CurrentProject() project: VisibleProject, @Query() query: TopDto): Promise<RealtimeDto> {
    return this.realtime.get(project, query);
  }

  @Get('clicked-elements')
  @Tool('list_clicked_elements', REPORT)
  @Csv(CLICKED_ELEMENTS_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'List clicked elements',
    description: 'Lists what visitors click most, with the rules that name it. Read it before writing rules.',
    returns: ClickedElementsDto,
  })
  listElements(
    @CurrentProject() project: VisibleProject,
    @Query() query: ClickedElementsQueryDto,
  ): Promise<ClickedElementsDto> {
    return this.elements.list(project, query);
  }

  @Get('events')
  @Tool('list_events', REPORT)
  @Csv(EVENTS_CSV)
  @Endpoint({
    access: 'viewer',
    summary: 'List custom events',
    description: 'Lists custom events with their counts, revenue and properties.',
    returns: CustomEventsDto,
  })
  listEvents(@CurrentProject() project: VisibleProject, @Query() query: ListQueryDto): Promise<CustomEventsDto> {
    return this.events.list(project, query);
  }

  @Post('rules/preview')
  @Tool('preview_rule', REPORT)
  @Endpoint({
    access: 'viewer',
    summary: 'Preview a rule',
    description: 'Shows the past clicks that these conditions match. Saves nothing.',
    returns: RulePreviewDto,
  })
  previewRule(@CurrentProject() project: VisibleProject, @Body() draft: PreviewRuleDto): Promise<RulePreviewDto> {
    return this.elements.preview(project, draft);
  }
}
