import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { type Change, lastStateOf } from '../recording/change.js';
import { titleOf } from '../words.js';
import { type AnyKind, type NameOf, referencesOf } from './item-kind.js';
import { ItemKinds } from './item-kinds.js';
import { ItemReader } from './item-reader.js';

interface Named {
  kind: AnyKind;
  state: Record<string, unknown>;
}

interface Names {
  nameOf: NameOf;
  titleOf: (id: string) => string;
}

const LAST_RECORDED = `
  SELECT DISTINCT ON (item_id) kind, item_id AS "itemId", before, after
  FROM setup_change WHERE item_id = ANY($1) ORDER BY item_id, id DESC`;

/** Finds what the items that changes refer to are called, also after they are deleted. */
@Injectable()
export class ItemNames {
  constructor(
    private readonly database: Database,
    private readonly kinds: ItemKinds,
    private readonly reader: ItemReader,
  ) {}

  async around(projectId: string, changes: Change[], loaded: ReadonlyMap<string, Named> = new Map()): Promise<Names> {
    const named = new Map<string, Named>();
    const learn = (change: Change): unknown =>
      named.set(change.itemId, { kind: this.kinds.named(change.kind), state: lastStateOf(change) });
    const find = (id: string): Named | undefined => loaded.get(id) ?? named.get(id);
    changes.forEach(learn);

    const wanted = new Map<string, string>();
    for (const { kind, before, after } of changes) {
      for (const state of [before, after]) {
        for (const to of state ? referencesOf(this.kinds.named(kind), state) : []) wanted.set(to.id, to.kind);
      }
    }
    const unknownIds = (): string[] => [...wanted.keys()].filter((id) => !find(id));

    for (const kind of this.kinds.all) {
      const ids = unknownIds().filter((id) => wanted.get(id) === kind.name);
      for (const state of await this.reader.byIds(kind, projectId, ids)) named.set(state.id, { kind, state });
    }
    const deleted = unknownIds();
    if (deleted.length > 0) (await this.database.query<Change>(LAST_RECORDED, [deleted])).forEach(learn);

    return {
      nameOf: (id) => {
        const item = find(id);
        return item ? item.kind.nameOf(item.state) : '(deleted)';
      },
      titleOf: (id) => {
        const item = find(id);
        return item ? titleOf(item.kind, item.state) : `deleted ${this.kinds.named(wanted.get(id) as string).noun}`;
      },
    };
  }
}
