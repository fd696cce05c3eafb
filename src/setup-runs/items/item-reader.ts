import { Injectable } from '@nestjs/common';
import { ClsService } from 'nestjs-cls';
import { Database, prepared, type PreparedStatement } from '../../platform/database/database.js';
import { type Journal, JOURNAL } from '../recording/journal.js';
import type { AnyKind } from './item-kind.js';
import type { SetupItem } from './setup-item.js';

export type ItemRow = SetupItem & Record<string, unknown>;

interface Census {
  count: number;
  newestAt: Date;
  newestId: string;
}

type Statements = Record<'all' | 'byIds' | 'mentioning' | 'census', PreparedStatement>;

/** Reads the rows of any kind, oldest first. Every write and undo reads, and TypeORM's `find` costs more than the query. */
@Injectable()
export class ItemReader {
  private readonly statements = new Map<string, Statements>();

  constructor(
    private readonly database: Database,
    private readonly cls: ClsService,
  ) {}

  all(kind: AnyKind, projectId: string): Promise<ItemRow[]> {
    return this.read(kind, 'all', [projectId]);
  }

  /** A setup transaction asks for one item after the other, so it is given again what it has read before. */
  async byIds(kind: AnyKind, projectId: string, ids: string[]): Promise<ItemRow[]> {
    const known = ids.length === 1 ? this.journal?.read.get(ids[0] as string) : undefined;
    if (known?.kind === kind.name && known.row.projectId === projectId) return [known.row];
    return ids.length === 0 ? [] : this.read(kind, 'byIds', [projectId, ids]);
  }

  /** The rows with this id anywhere in a field that can hold references. */
  async mentioning(kind: AnyKind, projectId: string, id: string): Promise<ItemRow[]> {
    return kind.references ? this.database.query(this.statementsOf(kind).mentioning, [projectId, id]) : [];
  }

  async census(kind: AnyKind, projectId: string): Promise<Census> {
    const [census] = await this.database.query<Census>(this.statementsOf(kind).census, [projectId]);
    return census ?? { count: 0, newestAt: new Date(0), newestId: '' };
  }

  private get journal(): Journal | undefined {
    return this.cls.get<Journal | undefined>(JOURNAL);
  }

  private async read(kind: AnyKind, statement: 'all' | 'byIds', values: unknown[]): Promise<ItemRow[]> {
    const rows = await this.database.query<ItemRow>(this.statementsOf(kind)[statement], values);
    const { journal } = this;
    for (const row of rows) journal?.read.set(row.id, { kind: kind.name, row });
    return rows;
  }

  private statementsOf(kind: AnyKind): Statements {
    const known = this.statements.get(kind.name);
    if (known) return known;

    const { tableName, columns } = this.database.manager.getRepository(kind.entity).metadata;
    const from = `FROM "${tableName}" WHERE project_id = $1`;
    const selected = columns.map((column) => `"${column.databaseName}" AS "${column.propertyName}"`).join(', ');
    const select = (condition: string): PreparedStatement =>
      prepared(`SELECT ${selected} ${from} AND ${condition} ORDER BY created_at, id`);
    const referring = columns.filter((column) => kind.references?.[column.propertyName]);

    const statements = {
      all: select('true'),
      byIds: select('id = ANY($2)'),
      mentioning: select(`strpos(concat(${referring.map((column) => `"${column.databaseName}"`).join(', ')}), $2) > 0`),
      census: prepared(`
        SELECT (SELECT count(*)::int ${from}) AS count, created_at AS "newestAt", id AS "newestId"
        ${from} ORDER BY created_at DESC, id DESC LIMIT 1`),
    };
    this.statements.set(kind.name, statements);
    return statements;
  }
}
