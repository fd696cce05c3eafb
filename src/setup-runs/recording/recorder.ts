import { Injectable } from '@nestjs/common';
import { Database, prepared } from '../../platform/database/database.js';
import { differingFields, type ItemState, recordedFields, stateOf } from '../items/item-kind.js';
import { ItemKinds } from '../items/item-kinds.js';
import { ItemReader } from '../items/item-reader.js';
import { capitalized, talliesInWords, titleOf } from '../words.js';
import { actionOf, ACTIONS, type Change, lastStateOf } from './change.js';
import type { Journal } from './journal.js';

// Starts the run if it is new. The order of the rows is the order of the changes.
const RECORD = prepared(`
  WITH run AS (
    INSERT INTO setup_run AS r (id, project_id, type, label, actor, created_at, last_change_at, change_count)
    VALUES ($1, $2, 'setup', $3, $4, $5, $5, $6)
    ON CONFLICT (id) DO UPDATE SET last_change_at = $5, change_count = r.change_count + $6
  )
  INSERT INTO setup_change (run_id, created_at, kind, item_id, action, before, after)
  SELECT $1, $5, c.* FROM jsonb_to_recordset($7) AS c(kind text, "itemId" uuid, action text, before jsonb, after jsonb)`);

@Injectable()
export class Recorder {
  constructor(
    private readonly database: Database,
    private readonly kinds: ItemKinds,
    private readonly reader: ItemReader,
  ) {}

  async record(projectId: string, runId: string, { actor, now }: Journal, changes: Change[]): Promise<void> {
    const rows = JSON.stringify(changes.map((change) => ({ ...change, action: actionOf(change) })));
    await this.database.query(RECORD, [runId, projectId, this.label(changes), actor, now, changes.length, rows]);
  }

  /** Later states are read back from the database, as what TypeORM was given may be partial. */
  async changesIn(projectId: string, { written }: Journal): Promise<Change[]> {
    const stored = new Map<string, ItemState>();
    for (const kind of this.kinds.all) {
      const ids = [...written].filter(([, entry]) => entry.kind === kind).map(([id]) => id);
      for (const row of await this.reader.byIds(kind, projectId, ids)) stored.set(row.id, stateOf(kind, row));
    }
    return [...written].flatMap(([itemId, { kind, before: noted }]) => {
      const after = stored.get(itemId) ?? null;
      const before = noted ?? (kind.initial && after ? { ...after, ...kind.initial } : null);
      const same =
        before && after ? differingFields(recordedFields(kind), before, after).length === 0 : before === after;
      return same ? [] : { kind: kind.name, itemId, before, after };
    });
  }

  /** Names a run after its one write: `Create rule "Buy"`, or `Changed 3 widgets`. */
  private label(changes: Change[]): string {
    const last = changes.at(-1) as Change;
    const isPartOfLast = (change: Change): boolean =>
      lastStateOf(change)[this.kinds.named(change.kind).parent ?? 'id'] === last.itemId;
    if (changes.slice(0, -1).every(isPartOfLast)) {
      return capitalized(`${actionOf(last)} ${titleOf(this.kinds.named(last.kind), lastStateOf(last))}`);
    }
    const tallies = this.kinds.all.flatMap((kind) =>
      ACTIONS.map((action) => {
        const items = changes.filter((change) => change.kind === kind.name && actionOf(change) === action).length;
        return { kind, action, items };
      }),
    );
    return talliesInWords(tallies.filter(({ items }) => items > 0));
  }
}
