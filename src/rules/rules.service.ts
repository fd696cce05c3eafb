import { Injectable } from '@nestjs/common';
import type { Page, PageQuery } from '../platform/http/page.js';
import type { Project } from '../projects/project.entity.js';
import { type ItemStore, ItemStores } from '../setup-runs/items/item-store.js';
import { canonicalConditions } from './canonical-conditions.js';
import type { CreateRuleDto, UpdateRuleDto } from './rule.dto.js';
import type { Rule } from './rule.entity.js';
import { RULE, type RuleState } from './rule.kind.js';

@Injectable()
export class RulesService {
  private readonly rules: ItemStore<Rule>;

  constructor(stores: ItemStores) {
    this.rules = stores.register(RULE);
  }

  /** Oldest first, which is the order in which they get to name a click. */
  all(projectId: string): Promise<RuleState[]> {
    return this.rules.all(projectId);
  }

  find(projectId: string, ids: string[]): Promise<RuleState[]> {
    return this.rules.find(projectId, ids);
  }

  list(project: Project, page: PageQuery): Promise<Page<RuleState>> {
    return this.rules.list(project.id, page);
  }

  get(project: Project, id: string): Promise<RuleState> {
    return this.rules.get(project.id, id);
  }

  create(project: Project, { name, conditions }: CreateRuleDto): Promise<RuleState> {
    return this.rules.create(project, { name, conditions: canonicalConditions(conditions, project) });
  }

  update(project: Project, id: string, { name, conditions }: UpdateRuleDto): Promise<RuleState> {
    return this.rules.update(project.id, id, {
      name,
      conditions: conditions && canonicalConditions(conditions, project),
    });
  }

  remove(project: Project, id: string): Promise<void> {
    return this.rules.remove(project.id, id);
  }
}
