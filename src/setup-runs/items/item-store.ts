import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { findPage, mapPage, type OptionalPageQuery, type Page } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import type { Project } from '../../projects/project.entity.js';
import { ItemGuards } from './item-guards.js';
import {
  type AnyKind,
  anyKind,
  differingFields,
  type FieldsOf,
  type ItemKind,
  type StateOf,
  stateOf,
} from './item-kind.js';
import { ItemKinds } from './item-kinds.js';
import { ItemReader, type ItemRow } from './item-reader.js';
import type { SetupItem } from './setup-item.js';

/** TypeORM compares the rows of one call pairwise, and a statement takes only so many parameters. */
export const WRITE_CHUNK = 100;

@Injectable()
export class ItemStores {
  constructor(
    readonly database: Database,
    readonly clock: Clock,
    readonly reader: ItemReader,
    readonly guards: ItemGuards,
    readonly kinds: ItemKinds,
  ) {}

  /** Makes a kind undoable, and gives its feature the store for it. */
  register<Item extends SetupItem>(kind: ItemKind<Item>): ItemStore<Item> {
    this.kinds.add(anyKind(kind));
    return this.of(kind);
  }

  of<Item extends SetupItem>(kind: ItemKind<Item>): ItemStore<Item> {
    return new ItemStore(anyKind(kind), this);
  }
}

/** Reads and writes one kind of item, within the project's limit and with no dangling reference. */
export class ItemStore<Item extends SetupItem> {
  constructor(
    private readonly kind: AnyKind,
    private readonly tools: ItemStores,
  ) {}

  /** Oldest first. */
  async all(projectId: string): Promise<StateOf<Item>[]> {
    return (await this.tools.reader.all(this.kind, projectId)).map((row) => this.stateOf(row));
  }

  async list(projectId: string, page: OptionalPageQuery, where: object = {}): Promise<Page<StateOf<Item>>> {
    const query = this.tools.database.manager
      .createQueryBuilder(this.kind.entity, 'item')
      .where({ ...where, projectId });
    return mapPage(await findPage(query, page), (row) => this.stateOf(row));
  }

  async find(projectId: string, ids: string[]): Promise<StateOf<Item>[]> {
    return (await this.tools.reader.byIds(this.kind, projectId, ids)).map((row) => this.stateOf(row));
  }

  /** The items that refer to another, oldest first. */
  async referringTo(projectId: string, id: string): Promise<StateOf<Item>[]> {
    return (await this.tools.reader.mentioning(this.kind, projectId, id)).map((row) => this.stateOf(row));
  }

  async get(projectId: string, id: string): Promise<StateOf<Item>> {
    return this.stateOf(await this.getRow(projectId, id));
  }

  async create(project: Project, fields: FieldsOf<Item>, id: string = uuid()): Promise<StateOf<Item>> {
    const { database, clock, reader, guards } = this.tools;
    const { count, newestAt, newestId } = await reader.census(this.kind, project.id);
    guards.refuseAtLimit(this.kind, project, count);
    await guards.refuseMissingReferences(this.kind, project.id, fields);

    // Items sort by time and then id. Version 7 ids rise within a millisecond, but another replica's clock may be ahead.
    const earliest = newestAt.getTime() + (id > newestId ? 0 : 1);
    const createdAt = new Date(Math.max(clock.now().getTime(), earliest));
    const row = { ...asStored(fields), id, projectId: project.id, createdAt } as ItemRow;
    await database.manager.insert<SetupItem>(this.kind.entity, row);
    return this.stateOf(row);
  }

  /** Fields that are `undefined` stay as they are. */
  async update(projectId: string, id: string, fields: Partial<FieldsOf<Item>>): Promise<StateOf<Item>> {
    const row = await this.getRow(projectId, id);
    const given = asStored(fields);
    if (differingFields(Object.keys(given), given, row).length > 0) {
      await this.tools.guards.refuseMissingReferences(this.kind, projectId, given);
      await this.tools.database.manager.save<SetupItem, SetupItem>(this.kind.entity, Object.assign(row, given));
    }
    return this.stateOf(row);
  }

  /** The item's parts go first, through TypeORM: the subscriber cannot see a cascade in the database. */
  async remove(projectId: string, id: string): Promise<void> {
    const { database, reader, guards, kinds } = this.tools;
    const row = await this.getRow(projectId, id);
    for (const kind of kinds.all) {
      const { parent } = kind;
      const parts = parent ? (await reader.mentioning(kind, projectId, id)).filter((part) => part[parent] === id) : [];
      if (parts.length > 0) await database.manager.remove(kind.entity, parts, { chunk: WRITE_CHUNK });
    }
    await guards.refuseInUse(this.kind, row);
    await database.manager.remove(this.kind.entity, row);
  }

  private async getRow(projectId: string, id: string): Promise<ItemRow> {
    const [row] = await this.tools.reader.byIds(this.kind, projectId, [id]);
    const { noun } = this.kind;
    if (!row) throw new Problem('not_found', `This project has no ${noun} ${id}. List its ${noun}s to find the id.`);
    return row;
  }

  private stateOf(row: ItemRow): StateOf<Item> {
    return stateOf(this.kind, row) as StateOf<Item>;
  }
}

/** Plain data without `undefined`, as the database would give it back, so that equal values compare equal. */
const asStored = (fields: object): Record<string, unknown> =>
  JSON.parse(JSON.stringify(fields)) as Record<string, unknown>;
