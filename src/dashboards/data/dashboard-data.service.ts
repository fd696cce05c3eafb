import { Injectable } from '@nestjs/common';
import { ClickProblemsService } from '../../click-problems/click-problems.service.js';
import type { DayRange } from '../../day-close/calendar.js';
import { ProjectDays } from '../../day-close/project-days.js';
import { resolveRange } from '../../day-close/range.dto.js';
import { FunnelReportsService } from '../../funnels/reports/funnel-reports.service.js';
import { JourneysService } from '../../journeys/journeys.service.js';
import type { ProblemDto } from '../../platform/http/problem.dto.js';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { isTime } from '../../stats/query/question.js';
import { StatsService } from '../../stats/stats.service.js';
import { canonicalQuery } from '../widgets/canonical-query.js';
import type { WidgetQuery } from '../widgets/widget-query.js';
import { WidgetsService } from '../widgets/widgets.service.js';
import type {
  DashboardDataDto,
  DashboardDataQuery,
  PreviewWidgetDto,
  WidgetDataDto,
  WidgetReportDto,
} from './dashboard-data.dto.js';

/** A widget shows the top of a ranking. A time series comes whole. */
const RANKED_ROWS = 10;

@Injectable()
export class DashboardDataService {
  constructor(
    private readonly days: ProjectDays,
    private readonly widgets: WidgetsService,
    private readonly stats: StatsService,
    private readonly funnels: FunnelReportsService,
    private readonly journeys: JourneysService,
    private readonly problems: ClickProblemsService,
  ) {}

  /** One widget after the other, each in a transaction of its own, so that a large dashboard holds up nobody. */
  async read(
    project: Project,
    dashboardId: string,
    { limit, cursor, ...asked }: DashboardDataQuery,
  ): Promise<DashboardDataDto> {
    const range = resolveRange(asked, await this.days.today(project));
    const { items, nextCursor } = await this.widgets.list(project, dashboardId, { limit, cursor });

    const reports = new Map<string, WidgetReportDto>();
    const widgets: WidgetDataDto[] = [];
    for (const { id, title, query } of items) {
      const key = JSON.stringify(query);
      if (!reports.has(key)) reports.set(key, await this.report(project, query, range).catch(asWidgetError));
      widgets.push({ id, title, ...reports.get(key) });
    }
    return { ...range, widgets, nextCursor };
  }

  async preview(project: Project, { query, ...asked }: PreviewWidgetDto): Promise<WidgetReportDto> {
    const range = resolveRange(asked, await this.days.today(project));
    try {
      return await this.report(project, canonicalQuery(query, project), range);
    } catch (error) {
      return asWidgetError(error);
    }
  }

  private async report(project: Project, query: WidgetQuery, range: DayRange): Promise<WidgetReportDto> {
    switch (query.type) {
      case 'stats': {
        const limit = query.groupBy?.some(isTime) ? undefined : RANKED_ROWS;
        return { stats: await this.stats.query(project, { ...query, ...range, limit }) };
      }
      case 'funnel':
        return { funnel: await this.funnels.report(project, query.funnelId, range) };
      case 'journeys':
        return { journeys: await this.journeys.report(project, { ...range, start: query.start, limit: RANKED_ROWS }) };
      case 'clickProblems':
        return {
          clickProblems: await this.problems.list(project, {
            ...range,
            status: 'open',
            trend: true,
            limit: RANKED_ROWS,
          }),
        };
    }
  }
}

/** A refusal costs only its own widget. */
function asWidgetError(error: unknown): WidgetReportDto {
  if (error instanceof Problem && error.status < 500) return { error: error.toJSON() as ProblemDto };
  throw error;
}
