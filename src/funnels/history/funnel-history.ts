import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import { ProjectDays } from '../../day-close/project-days.js';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import type { Project } from '../../projects/project.entity.js';
import { RULE } from '../../rules/rule.kind.js';
import { RulesService } from '../../rules/rules.service.js';
import { ItemKinds } from '../../setup-runs/items/item-kinds.js';
import { ItemStores } from '../../setup-runs/items/item-store.js';
import { CountedDefinitions } from '../../stats/counted-definitions.js';
import { FUNNEL } from '../funnel.kind.js';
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

const CURRENT = prepared(
  `SELECT funnel_id AS id, key FROM funnel_version WHERE project_id = $1 AND replaced_at IS NULL`,
);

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
    kinds.onReconcile(async (project, touched) => {
      if (touched.has(FUNNEL.name) || touched.has(RULE.name)) await this.reconcile(project, touched.has(FUNNEL.name));
    });
  }

  /** The current ones, then the most recently replaced. */
  versions(projectId: string, funnelIds: string[]): Promise<FunnelVersion[]> {
    return this.database.query(VERSIONS, [projectId, funnelIds]);
  }

  private async reconcile(project: Project, touchedFunnel: boolean): Promise<void> {
    const funnels = await this.stores.of(FUNNEL).all(project.id);
    const ruleIds = ruleIdsOf(funnels.flatMap(({ steps }) => steps));
    if (!touchedFunnel && ruleIds.length === 0) return;

    const rules = byId(await this.rules.find(project.id, ruleIds));
    const wanted = funnels.map(({ id, steps }) => ({ id, ...resolve(steps, rules) }));
    const stored = await this.database.query<{ id: string; key: string }>(CURRENT, [project.id]);
    const [fresh, stale] = [missingFrom(stored, wanted), missingFrom(wanted, stored)];
    if (fresh.length + stale.length === 0) return;

    await this.database.query(REPLACE, [
      project.id,
      stale.map(({ id }) => id),
      JSON.stringify(fresh),
      await this.days.today(project),
      this.clock.now(),
    ]);
    const definitions = wanted.map(({ definition }) => definition);
    await this.counted.reconcile(project, FUNNEL.name, definitions, mostRetired(project));
  }
}

function missingFrom<Entry extends { id: string; key: string }>(
  known: { id: string; key: string }[],
  entries: Entry[],
): Entry[] {
  const keys = new Map(known.map(({ id, key }) => [id, key]));
  return entries.filter(({ id, key }) => keys.get(id) !== key);
}
