import { Injectable } from '@nestjs/common';
import type { OptionalPageQuery, Page, PageQuery } from '../platform/http/page.js';
import type { Project } from '../projects/project.entity.js';
import { type ItemStore, ItemStores } from '../setup-runs/items/item-store.js';
import type { CreateDashboardDto, DashboardDetailsDto, UpdateDashboardDto } from './dashboard.dto.js';
import type { Dashboard } from './dashboard.entity.js';
import { DASHBOARD, type DashboardState } from './dashboard.kind.js';
import { WidgetsService } from './widgets/widgets.service.js';

@Injectable()
export class DashboardsService {
  private readonly dashboards: ItemStore<Dashboard>;

  constructor(
    stores: ItemStores,
    private readonly widgets: WidgetsService,
  ) {
    this.dashboards = stores.register(DASHBOARD);
  }

  all(projectId: string): Promise<DashboardState[]> {
    return this.dashboards.all(projectId);
  }

  list(project: Project, page: PageQuery): Promise<Page<DashboardState>> {
    return this.dashboards.list(project.id, page);
  }

  async get(project: Project, id: string, page: OptionalPageQuery = {}): Promise<DashboardDetailsDto> {
    const dashboard = await this.dashboards.get(project.id, id);
    const { items: widgets, nextCursor } = await this.widgets.list(project, id, page);
    return { ...dashboard, widgets, nextCursor };
  }

  create(project: Project, { name, description }: CreateDashboardDto): Promise<DashboardState> {
    return this.dashboards.create(project, { name, description: description || null });
  }

  update(project: Project, id: string, { name, description }: UpdateDashboardDto): Promise<DashboardState> {
    return this.dashboards.update(project.id, id, { name, description: description === '' ? null : description });
  }

  /** Its widgets go with it. */
  remove(project: Project, id: string): Promise<void> {
    return this.dashboards.remove(project.id, id);
  }
}
