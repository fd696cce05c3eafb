import { Injectable } from '@nestjs/common';
import { ClsService } from 'nestjs-cls';
import { DataSource, type EntityMetadata, type EntitySubscriberInterface } from 'typeorm';
import type { InsertEvent, RemoveEvent, UpdateEvent } from 'typeorm';
import { stateOf } from '../items/item-kind.js';
import { ItemKinds } from '../items/item-kinds.js';
import type { ItemRow } from '../items/item-reader.js';
import { SetupItem } from '../items/setup-item.js';
import { Journal, JOURNAL } from './journal.js';

/**
 * Notes each written item's earlier state, and keeps its bookkeeping. It sees `insert`, `save` and `remove`. TypeORM
 * loads no earlier state for `update`, `delete` or raw SQL, so inside a run a database trigger fails those at commit.
 */
@Injectable()
export class ItemSubscriber implements EntitySubscriberInterface<ItemRow> {
  constructor(
    dataSource: DataSource,
    private readonly kinds: ItemKinds,
    private readonly cls: ClsService,
  ) {
    dataSource.subscribers.push(this);
  }

  listenTo(): typeof SetupItem {
    return SetupItem;
  }

  beforeInsert({ metadata, entity }: InsertEvent<ItemRow>): void {
    this.note(metadata, entity.id, undefined, entity);
  }

  beforeUpdate({ metadata, entity, databaseEntity }: UpdateEvent<ItemRow>): void {
    if (databaseEntity) this.note(metadata, databaseEntity.id, databaseEntity, entity);
  }

  beforeRemove({ metadata, databaseEntity }: RemoveEvent<ItemRow>): void {
    if (databaseEntity) this.note(metadata, databaseEntity.id, databaseEntity);
  }

  private note(metadata: EntityMetadata, id: string, stored?: ItemRow, written?: Partial<SetupItem>): void {
    const journal = this.cls.get<Journal | undefined>(JOURNAL);
    const kind = this.kinds.all.find(({ entity }) => entity === metadata.target);
    if (!journal || !kind) throw new Error(`A ${metadata.name} needs a registered kind and a @SetupWrite() route`);

    journal.note(kind, id, stored ? stateOf(kind, stored) : null);
    if (written) Object.assign(written, { updatedAt: journal.now, updatedBy: journal.actor });
  }
}
