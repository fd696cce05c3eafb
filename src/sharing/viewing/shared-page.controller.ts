import { Body, Controller, Get, Ip, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { RangeDto } from '../../day-close/range.dto.js';
import { PanelDto } from '../../stats/query/panel.dto.js';
import { QueryDto, QueryResultDto } from '../../stats/query/query.dto.js';
import { CustomEventsService } from '../../stats/reports/custom-events.service.js';
import { RealtimeService } from '../../stats/reports/realtime.service.js';
import { CustomEventsDto, ListQueryDto, RealtimeDto, TopDto } from '../../stats/reports/reports.dto.js';
import { StatsService } from '../../stats/stats.service.js';
import { asOverviewAsks } from './overview-questions.js';
import { PassesService } from './passes.service.js';
import { CurrentShare, type Share, SharedEndpoint } from './share.guard.js';
import { SharedDashboardService } from './shared-dashboard.service.js';
import { SharedDashboardDto, SharedPageDto, ShareLockDto, SharePassDto, UnlockShareDto } from './shared-page.dto.js';

/** All that a share link reaches. No route takes an id: the link alone says which project and dashboard. */
@ApiTags('Sharing')
@Controller('api/share')
export class SharedPageController {
  constructor(
    private readonly passes: PassesService,
    private readonly stats: StatsService,
    private readonly realtime: RealtimeService,
    private readonly events: CustomEventsService,
    private readonly dashboard: SharedDashboardService,
  ) {}

  @Get()
  @SharedEndpoint('any', {
    summary: 'Open a share link',
    description: 'Says what the link shows. A 401 asks for its password.',
    returns: SharedPageDto,
  })
  describe(@CurrentShare() { link, project }: Share): SharedPageDto {
    return {
      shows: link.dashboardId ? 'dashboard' : 'overview',
      projectName: project.name,
      timezone: project.timezone,
    };
  }

  @Get('lock')
  @SharedEndpoint('locked', {
    summary: 'See whether a share link is locked',
    description: 'Says whether its password must be given first.',
    returns: ShareLockDto,
  })
  getLock(@CurrentShare() { locked }: Share): ShareLockDto {
    return { locked };
  }

  @Post('unlock')
  @SharedEndpoint('locked', {
    summary: "Give a share link's password",
    description: 'Returns a pass for this link, good for 12 hours.',
    returns: SharePassDto,
  })
  unlock(@CurrentShare() { link }: Share, @Body() input: UnlockShareDto, @Ip() address: string): Promise<SharePassDto> {
    return this.passes.issue(link, input.password, address);
  }

  @Post('query')
  @SharedEndpoint('overview', {
    summary: 'Query a shared overview',
    description: 'Answers the questions that the overview asks: totals, a series or one ranking, under filters.',
    returns: QueryResultDto,
    errors: ['not_kept', 'missing_reference'],
  })
  query(@CurrentShare() { project }: Share, @Body() question: QueryDto): Promise<QueryResultDto> {
    return this.stats.query(project, asOverviewAsks(question));
  }

  @Post('panel')
  @SharedEndpoint('overview', {
    summary: 'Query a shared overview for a panel',
    description: 'Takes what /api/share/query takes. A question that is not kept gets a 200 with the refusal.',
    returns: PanelDto,
  })
  panel(@CurrentShare() { project }: Share, @Body() question: QueryDto): Promise<PanelDto> {
    return this.stats.panel(project, asOverviewAsks(question));
  }

  @Get('realtime')
  @SharedEndpoint('overview', {
    summary: "Get a shared overview's last 30 minutes",
    description: 'Returns the visitors, and the top pages, sources and countries.',
    returns: RealtimeDto,
  })
  getRealtime(@CurrentShare() { project }: Share): Promise<RealtimeDto> {
    return this.realtime.get(project, new TopDto());
  }

  @Get('events')
  @SharedEndpoint('overview', {
    summary: "List a shared overview's custom events",
    description: 'Lists custom events with their counts, revenue and properties.',
    returns: CustomEventsDto,
  })
  listEvents(@CurrentShare() { project }: Share, @Query() query: ListQueryDto): Promise<CustomEventsDto> {
    return this.events.list(project, query);
  }

  @Get('dashboard')
  @SharedEndpoint('dashboard', {
    summary: 'Get a shared dashboard',
    description: 'Returns its widgets with their figures.',
    returns: SharedDashboardDto,
  })
  getDashboard(@CurrentShare() share: Share, @Query() range: RangeDto): Promise<SharedDashboardDto> {
    return this.dashboard.read(share, range);
  }
}
