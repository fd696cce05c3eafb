import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { groupBy } from '../../platform/group-by.js';
import type { Limits } from '../../projects/project.entity.js';
import { type AnyKind, byCreation, differingFields, referencesOf } from '../items/item-kind.js';
import { ItemKinds } from '../items/item-kinds.js';
import { type Change, lastStateOf } from '../recording/change.js';
import { CHANGE_COLUMNS, type SetupChange } from '../runs/setup-change.entity.js';
import type { PlannedItem, Setup } from './plan/plan-undo.js';

// An undo's updates only take back what is no longer in the way.
const STANDING_CHANGES = `
  SELECT ${CHANGE_COLUMNS} FROM setup_change c JOIN setup_run r ON r.id = c.run_id
  WHERE r.project_id = $1 AND c.item_id = ANY($2) AND c.id > $3 AND c.undone_by IS NULL
    AND (r.type <> 'undo' OR c.action <> 'update')
  ORDER BY c.id`;

/** Finds the later runs whose changes made an undo skip. */
@Injectable()
export class LaterRuns {
  constructor(
    private readonly database: Database,
    private readonly kinds: ItemKinds,
  ) {}

  /** Their ids, by the id of the skipped item. */
  async inTheWay(
    projectId: string,
    plan: PlannedItem[],
    selected: SetupChange[],
    after: Setup,
  ): Promise<Map<string, string[]>> {
    const skips = plan.filter(({ reason }) => reason);
    if (skips.length === 0) return new Map();

    const leftOut = skips.filter(({ reason }) => reason === 'plan_limit');
    const fullKinds = new Set(leftOut.map(({ kind }) => kind));
    const occupants = [...after.items].filter(([, { kind }]) => fullKinds.has(kind)).map(([id]) => id);
    const itemIds = [...skips.flatMap(({ id, causes }) => [id, ...causes]), ...occupants];
    const own = new Set(selected.map(({ runId }) => runId));
    const standing = await this.database.query<SetupChange>(STANDING_CHANGES, [projectId, itemIds, selected[0]?.id]);
    const later = standing.filter(({ runId }) => !own.has(runId));

    const laterOf = groupBy(later, ({ itemId }) => itemId);
    const fillers = new Map([...fullKinds].flatMap((kind) => whatTookThePlaces(kind, leftOut, later, after)));
    return withTheirCauses(skips, (item) => fillers.get(item.id) ?? this.blockersOf(item, laterOf));
  }

  private blockersOf(item: PlannedItem, laterOf: Map<string, SetupChange[]>): SetupChange[] {
    const first = BigInt((item.changes[0] as SetupChange).id);
    return [item.id, ...item.causes]
      .flatMap((id) => laterOf.get(id) ?? [])
      .filter((change) => BigInt(change.id) > first && this.blocks(change, item));
  }

  private blocks({ kind: kindName, itemId, before, after }: Change, item: PlannedItem): boolean {
    const kind = this.kinds.named(kindName);
    if (itemId === item.id) {
      if (!before || !after) return !after && !item.current;
      return differingFields([...item.edited.keys()], before, after).length > 0;
    }
    if (item.reason === 'missing_reference') return !after;
    const refers = (state: Change['after']): boolean =>
      !!state && referencesOf(kind, state).some(({ id }) => id === item.id);
    return refers(after) && !refers(before);
  }
}

/** The ids of the runs that hold up each item. What holds up the funnel that needs a rule holds up the rule too. */
function withTheirCauses(
  skips: PlannedItem[],
  blockersOf: (item: PlannedItem) => SetupChange[],
): Map<string, string[]> {
  const skipsById = new Map(skips.map((item) => [item.id, item]));
  const found = new Map<string, string[]>();
  const runsBefore = (id: string): string[] => {
    const item = skipsById.get(id);
    if (item && !found.has(id)) {
      const own = blockersOf(item).map(({ runId }) => runId);
      // Noted first, in case a cause leads back to this item.
      found.set(id, own);
      found.set(id, [...new Set([...own, ...item.causes.flatMap(runsBefore)])]);
    }
    return found.get(id) ?? [];
  };
  return new Map(skips.map(({ id }) => [id, runsBefore(id)]));
}

/** The later creations that must go for each restore to fit: the newest first, and for the oldest restore first. */
function whatTookThePlaces(
  kind: AnyKind,
  leftOut: PlannedItem[],
  later: SetupChange[],
  { items, limits }: Setup,
): [string, SetupChange[]][] {
  const creations = later.filter(({ before, itemId }) => !before && items.get(itemId)?.kind === kind).reverse();
  const count = [...items.values()].filter((item) => item.kind === kind).length;
  const excess = Math.max(0, count - limits[kind.limit as keyof Limits]);
  return leftOut
    .filter((item) => item.kind === kind)
    .map(({ changes }) => lastStateOf(changes.at(-1) as Change))
    .sort(byCreation)
    .map(({ id }, index) => {
      const end = excess + index + 1;
      return [id, end <= creations.length ? creations.slice(index === 0 ? 0 : end - 1, end) : []];
    });
}
