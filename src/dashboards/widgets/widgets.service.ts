import { Injectable } from '@nestjs/common';
import type { OptionalPageQuery, Page } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { type ItemStore, ItemStores } from '../../setup-runs/items/item-store.js';
import type { Dashboard } from '../dashboard.entity.js';
import { DASHBOARD } from '../dashboard.kind.js';
import { canonicalQuery } from './canonical-query.js';
import { checkedLayout, nextFreePlace } from './layout.js';
import type { ArrangeWidgetsDto, CreateWidgetDto, UpdateWidgetDto } from './widget.dto.js';
import type { Widget } from './widget.entity.js';
import { WIDGET, type WidgetState } from './widget.kind.js';

@Injectable()
export class WidgetsService {
  private readonly widgets: ItemStore<Widget>;
  private readonly dashboards: ItemStore<Dashboard>;

  constructor(stores: ItemStores) {
    this.widgets = stores.register(WIDGET);
    this.dashboards = stores.of(DASHBOARD);
  }

  /** Of all the project's dashboards. */
  all(projectId: string): Promise<WidgetState[]> {
    return this.widgets.all(projectId);
  }

  async list(project: Project, dashboardId: string, page: OptionalPageQuery): Promise<Page<WidgetState>> {
    await this.dashboards.get(project.id, dashboardId);
    return this.widgets.list(project.id, page, { dashboardId });
  }

  async get(project: Project, dashboardId: string, id: string): Promise<WidgetState> {
    const [widget] = await this.widgets.find(project.id, [id]);
    if (widget?.dashboardId === dashboardId) return widget;
    throw new Problem('not_found', `This dashboard has no widget ${id}. Get the dashboard to find the id.`);
  }

  async create(project: Project, dashboardId: string, { title, query, layout }: CreateWidgetDto): Promise<WidgetState> {
    await this.dashboards.get(project.id, dashboardId);
    const neighbours = layout ? [] : await this.widgets.referringTo(project.id, dashboardId);
    return this.widgets.create(project, {
      dashboardId,
      title,
      query: canonicalQuery(query, project),
      layout: layout ? checkedLayout(layout, 'layout') : nextFreePlace(neighbours.map((widget) => widget.layout)),
    });
  }

  async update(project: Project, dashboardId: string, id: string, input: UpdateWidgetDto): Promise<WidgetState> {
    await this.get(project, dashboardId, id);
    return this.widgets.update(project.id, id, {
      title: input.title,
      query: input.query && canonicalQuery(input.query, project),
      layout: input.layout && checkedLayout(input.layout, 'layout'),
    });
  }

  async arrange(project: Project, dashboardId: string, { widgets }: ArrangeWidgetsDto): Promise<void> {
    for (const [index, { widgetId, ...layout }] of widgets.entries()) {
      const field = `widgets.${index}`;
      if (widgets.findIndex((other) => other.widgetId === widgetId) < index) {
        throw Problem.invalid({ field, message: 'names a widget for the second time' });
      }
      await this.update(project, dashboardId, widgetId, { layout: checkedLayout(layout, field) });
    }
  }

  async remove(project: Project, dashboardId: string, id: string): Promise<void> {
    await this.get(project, dashboardId, id);
    await this.widgets.remove(project.id, id);
  }
}
