import { Injectable } from '@nestjs/common';
import type { Page, PageQuery } from '../platform/http/page.js';
import type { Project } from '../projects/project.entity.js';
import { type ItemStore, ItemStores } from '../setup-runs/items/item-store.js';
import { canonicalSteps } from './canonical-steps.js';
import type { CreateFunnelDto, UpdateFunnelDto } from './funnel.dto.js';
import type { Funnel } from './funnel.entity.js';
import { FUNNEL, type FunnelState } from './funnel.kind.js';
import { FunnelLosses } from './history/funnel-losses.js';

@Injectable()
export class FunnelsService {
  private readonly funnels: ItemStore<Funnel>;

  constructor(stores: ItemStores, losses: FunnelLosses) {
    this.funnels = stores.register({ ...FUNNEL, losses: (transition) => losses.of(transition) });
  }

  all(projectId: string): Promise<FunnelState[]> {
    return this.funnels.all(projectId);
  }

  list(project: Project, page: PageQuery): Promise<Page<FunnelState>> {
    return this.funnels.list(project.id, page);
  }

  get(project: Project, id: string): Promise<FunnelState> {
    return this.funnels.get(project.id, id);
  }

  create(project: Project, { name, steps }: CreateFunnelDto): Promise<FunnelState> {
    return this.funnels.create(project, { name, steps: canonicalSteps(steps, project) });
  }

  update(project: Project, id: string, { name, steps }: UpdateFunnelDto): Promise<FunnelState> {
    return this.funnels.update(project.id, id, { name, steps: steps && canonicalSteps(steps, project) });
  }

  remove(project: Project, id: string): Promise<void> {
    return this.funnels.remove(project.id, id);
  }
}
