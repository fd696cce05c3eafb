import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import { ProjectDays } from '../../day-close/project-days.js';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import type { Project } from '../../projects/project.entity.js';
import { RULE } from '../../rules/rule.kind.js';
import { RulesService } from '../../rules/rules.service.js';
import { differingFields } from '../../setup-runs/items/item-kind.js';
import { ItemKinds } from '../../setup-runs/items/item-kinds.js';
import { ItemStores } from '../../setup-runs/items/item-store.js';
import type { Change } from '../../setup-runs/recording/change.js';
import { CountedDefinitions } from '../../stats/counted-definitions.js';
import { FUNNEL, type FunnelState } from '../funnel.kind.js';
import { byId, type Definition, resolve, ruleIdsOf } from './definition.js';

/** A definition that one funnel has or had. */
export interface FunnelVersion extends Definition {
  funnelId: string;
  /** When the funnel first had it. */
  firstDay: Day;
  replacedAt: Date | null;
}

/** There is room to replace every funnel twice over before a retired definition stops counting early. */
const mostRetired = ({ limits }: Project): number => 2 * Math.max(100, limits.funnels);

const CURRENT = prepared(`
  SELECT funnel_id AS id, key FROM funnel_version WHERE project_id = $1 AND funnel_id = ANY($2) AND replaced_at IS NULL`);

const UNUSED = prepared(`
  SELECT unnest($2::text[]) AS key EXCEPT SELECT key FROM funnel_version WHERE project_id = $1 AND replaced_at IS NULL`);

const REPLACE = prepared(`
  WITH replaced AS (
    UPDATE funnel_version SET replaced_at = $5 WHERE project_id = $1 AND funnel_id = ANY($2) AND replaced_at IS NULL
  )
  INSERT INTO funnel_version (project_id, funnel_id, key, definition, first_day)
  SELECT $1, id, key, definition, $4 FROM jsonb_to_recordset($3) AS fresh (id uuid, key text, definition jsonb)
  ON CONFLICT (project_id, funnel_id, key) DO UPDATE SET replaced_at = NULL`);

const VERSIONS = prepared(`
  SELECT funnel_id AS "funnelId", key, definition, first_day AS "firstDay", replaced_at AS "replacedAt"
  FROM funnel_version WHERE project_id = $1 AND funnel_id = ANY($2) ORDER BY replaced_at DESC, key`);

/** Follows every change to what a funnel counts, whether it came by an edit, through a rule or by an undo. */
@Injectable()
export class FunnelHistory {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly days: ProjectDays,
    private readonly stores: ItemStores,
    private readonly rules: RulesService,
    private readonly counted: CountedDefinitions,
    kinds: ItemKinds,
  ) {
    kinds.onReconcile((project, changes) =>
      this.reconcile(project, changes.get(FUNNEL.name) ?? [], changes.get(RULE.name) ?? []),
    );
  }

  /** The current ones, then the most recently replaced. */
  versions(projectId: string, funnelIds: string[]): Promise<FunnelVersion[]> {
    return this.database.query(VERSIONS, [projectId, funnelIds]);
  }

  private async reconcile(project: Project, funnelChanges: Change[], ruleChanges: Change[]): Promise<void> {
    const funnels = await this.mayHaveChanged(project.id, funnelChanges, ruleChanges);
    if (funnels.size === 0) return;

    const present = [...funnels.values()].filter((funnel) => funnel !== null);
    const rules = byId(await this.rules.find(project.id, ruleIdsOf(present.flatMap(({ steps }) => steps))));
    const wanted = present.map(({ id, steps }) => ({ id, ...resolve(steps, rules) }));
    const stored = await this.database.query<{ id: string; key: string }>(CURRENT, [project.id, [...funnels.keys()]]);
    const [fresh, stale] = [missingFrom(stored, wanted), missingFrom(wanted, stored)];
    if (fresh.length + stale.length === 0) return;

    await this.database.query(REPLACE, [
      project.id,
      stale.map(({ id }) => id),
      JSON.stringify(fresh),
      await this.days.today(project),
      this.clock.now(),
    ]);
    const taken = fresh.map(({ definition }) => definition);
    const gone = await this.unusedAmong(project.id, stale);
    await this.counted.update(project, FUNNEL.name, { taken, gone }, mostRetired(project));
  }

  /** By id, the funnels that were written or whose rules match other clicks now. A deleted one is null. */
  private async mayHaveChanged(
    projectId: string,
    funnelChanges: Change[],
    ruleChanges: Change[],
  ): Promise<Map<string, FunnelState | null>> {
    const funnels = new Map(funnelChanges.map(({ itemId, after }) => [itemId, after as FunnelState | null]));
    const edited = new Set(ruleChanges.filter(editsConditions).map(({ itemId }) => itemId));
    for (const funnel of edited.size > 0 ? await this.stores.of(FUNNEL).all(projectId) : []) {
      if (ruleIdsOf(funnel.steps).some((id) => edited.has(id))) funnels.set(funnel.id, funnel);
    }
    return funnels;
  }

  private async unusedAmong(projectId: string, versions: { key: string }[]): Promise<string[]> {
    if (versions.length === 0) return [];
    const unused = await this.database.query<{ key: string }>(UNUSED, [projectId, versions.map(({ key }) => key)]);
    return unused.map(({ key }) => key);
  }
}

const editsConditions = ({ before, after }: Change): boolean =>
  !!before && !!after && differingFields(['conditions'], before, after).length > 0;

function missingFrom<Entry extends { id: string; key: string }>(
  known: { id: string; key: string }[],
  entries: Entry[],
): Entry[] {
  const keys = new Map(known.map(({ id, key }) => [id, key]));
  return entries.filter(({ id, key }) => keys.get(id) !== key);
}
