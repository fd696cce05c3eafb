import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import type { Project } from '../../projects/project.entity.js';
import { type Condition, meaningOf } from '../../rules/conditions.js';
import { RulesService } from '../../rules/rules.service.js';
import { ItemKinds } from '../../setup-runs/items/item-kinds.js';
import type { Change } from '../../setup-runs/recording/change.js';
import { CountedDefinitions, keyOf, wasCounted } from '../counted-definitions.js';
import type { RuleOnDays } from './subjects.js';

const KIND = 'rule';
const FEWEST_RETIRED = 1000;

export const ruleKey = (conditions: Condition[]): string => keyOf(conditions.map(meaningOf));

/** Keeps the rules' conditions among the counted definitions, which is what makes their visitors exact. */
@Injectable()
export class CountedRules {
  constructor(
    kinds: ItemKinds,
    private readonly rules: RulesService,
    private readonly counted: CountedDefinitions,
  ) {
    kinds.onReconcile((project, changes) => this.reconcile(project, changes.get(KIND) ?? []));
  }

  /** All that the close must count on a day, retired ones too. */
  async dueOn(projectId: string, day: Day): Promise<RuleOnDays[]> {
    const due = await this.counted.countedIn<Condition[]>(projectId, KIND, { from: day, to: day });
    return due.map(({ key, definition }) => ({ key, conditions: definition, days: [day] }));
  }

  /** Each distinct definition among the rules, with those of the days on which it was counted. */
  async among(projectId: string, rules: { conditions: Condition[] }[], days: Day[]): Promise<RuleOnDays[]> {
    const byKey = new Map(rules.map(({ conditions }) => [ruleKey(conditions), conditions]));
    const spans = await this.counted.spans(projectId, KIND, [...byKey.keys()]);
    return [...byKey].map(([key, conditions]) => ({
      key,
      conditions,
      days: days.filter((day) => wasCounted(spans.get(key), day)),
    }));
  }

  private async reconcile(project: Project, changes: Change[]): Promise<void> {
    const conditionsOf = (side: 'before' | 'after'): Condition[][] =>
      changes.flatMap((change) => (change[side] ? [change[side].conditions as Condition[]] : []));
    const gone = new Set(conditionsOf('before').map(ruleKey));
    const taken = conditionsOf('after').filter((conditions) => !gone.delete(ruleKey(conditions)));
    // Another rule may mean the same as one that went.
    if (gone.size > 0) for (const { conditions } of await this.rules.all(project.id)) gone.delete(ruleKey(conditions));

    const turnover = { taken: taken.map((conditions) => conditions.map(meaningOf)), gone: [...gone] };
    await this.counted.update(project, KIND, turnover, Math.max(FEWEST_RETIRED, project.limits.rules));
  }
}
