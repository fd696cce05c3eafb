import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import type { ItemState } from '../items/item-kind.js';
import { ItemKinds } from '../items/item-kinds.js';
import { WRITE_CHUNK as chunk } from '../items/item-store.js';
import type { SetupItem } from '../items/setup-item.js';
import type { PlannedItem } from './plan/plan-undo.js';

/** Writes a plan's targets through TypeORM, so that the subscriber records them like any other write. */
@Injectable()
export class PlanWriter {
  constructor(
    private readonly database: Database,
    private readonly kinds: ItemKinds,
  ) {}

  async write(projectId: string, plan: PlannedItem[]): Promise<void> {
    const { manager } = this.database;
    const toRow = (state: ItemState): Partial<SetupItem> => ({
      ...state,
      projectId,
      createdAt: new Date(state.createdAt),
    });

    for (const kind of this.kinds.all) {
      const written = plan.filter((item) => item.kind === kind && item.isWritten);
      const restored = written.flatMap(({ current, target }) => (target && !current ? toRow(target) : []));
      const reverted = written.flatMap(({ current, target }) => (target && current ? toRow(target) : []));
      const deleted = written.flatMap(({ current, target }) => (current && !target ? toRow(current) : []));

      for (let start = 0; start < restored.length; start += chunk) {
        await manager.insert<SetupItem>(kind.entity, restored.slice(start, start + chunk));
      }
      if (reverted.length > 0) await manager.save<SetupItem, Partial<SetupItem>>(kind.entity, reverted, { chunk });
      if (deleted.length > 0) await manager.remove<SetupItem>(kind.entity, deleted as SetupItem[], { chunk });
    }
  }
}
