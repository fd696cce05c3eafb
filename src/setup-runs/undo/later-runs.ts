import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { differingFields, referencesOf } from '../items/item-kind.js';
import { ItemKinds } from '../items/item-kinds.js';
import type { Change } from '../recording/change.js';
import { CHANGE_COLUMNS, type SetupChange } from '../runs/setup-change.entity.js';
import type { PlannedItem } from './plan/plan-undo.js';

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
  async inTheWay(projectId: string, plan: PlannedItem[], selected: SetupChange[]): Promise<Map<string, string[]>> {
    const skips = plan.filter(({ reason }) => reason && reason !== 'plan_limit');
    if (skips.length === 0) return new Map();

    const itemIds = skips.flatMap(({ id, causes }) => [id, ...causes]);
    const own = new Set(selected.map(({ runId }) => runId));
    const byItem = new Map(itemIds.map((id): [string, SetupChange[]] => [id, []]));
    for (const change of await this.database.query<SetupChange>(STANDING_CHANGES, [
      projectId,
      itemIds,
      selected[0]?.id,
    ])) {
      if (!own.has(change.runId)) byItem.get(change.itemId)?.push(change);
    }

    return new Map(
      skips.map((item) => {
        const first = BigInt((item.changes[0] as SetupChange).id);
        const blocking = [item.id, ...item.causes]
          .flatMap((id) => byItem.get(id) ?? [])
          .filter((change) => BigInt(change.id) > first && this.blocks(change, item));
        return [item.id, [...new Set(blocking.map(({ runId }) => runId))]];
      }),
    );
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
