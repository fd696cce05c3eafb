import { Injectable } from '@nestjs/common';
import { DashboardsService } from '../../dashboards/dashboards.service.js';
import type { WidgetDataDto } from '../../dashboards/data/dashboard-data.dto.js';
import { DashboardDataService } from '../../dashboards/data/dashboard-data.service.js';
import type { WidgetDto } from '../../dashboards/widgets/widget.dto.js';
import type { RangeDto } from '../../day-close/range.dto.js';
import type { Share } from './share.guard.js';
import type { SharedDashboardDto, SharedWidgetDto } from './shared-page.dto.js';

/** Field by field, so that only what the page draws gets out: no filter, earlier definition or private note. */
function asShown({ id, title, layout, query }: WidgetDto, data: WidgetDataDto): SharedWidgetDto {
  const { type, metrics, groupBy, chart } = query;
  const { stats, funnel, journeys, clickProblems, error } = data;
  return {
    id,
    title,
    layout,
    query: { type, metrics, groupBy, chart },
    stats,
    journeys,
    funnel: funnel && { ...funnel, earlierDefinitions: [] },
    clickProblems: clickProblems && {
      ...clickProblems,
      items: clickProblems.items.map((problem) => ({ ...problem, note: null })),
    },
    error: error && { detail: error.detail },
  };
}

@Injectable()
export class SharedDashboardService {
  constructor(
    private readonly dashboards: DashboardsService,
    private readonly data: DashboardDataService,
  ) {}

  async read({ link, project }: Share, range: RangeDto): Promise<SharedDashboardDto> {
    const id = link.dashboardId as string;
    const { name, description = null, widgets } = await this.dashboards.get(project, id);
    const figures = new Map((await this.data.read(project, id, range)).widgets.map((data) => [data.id, data]));
    const shown = widgets.flatMap((widget) => {
      const data = figures.get(widget.id);
      return data ? asShown(widget, data) : [];
    });
    return { name, description, widgets: shown };
  }
}
