import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { invalidCursor, mapPage, type OptionalPageQuery, type Page, type PageQuery } from '../../platform/http/page.js';
import { differingFields, type NameOf, recordedFields } from '../items/item-kind.js';
import { ItemKinds } from '../items/item-kinds.js';
import { ItemNames } from '../items/item-names.js';
import type { Actor } from '../recording/actor.js';
import { lastStateOf } from '../recording/change.js';
import { fieldInWords } from '../words.js';
import type { ChangeDto, HistoryEntryDto } from './run.dto.js';
import { CHANGE_COLUMNS, type SetupChange } from './setup-change.entity.js';

const OF_RUN = `
  SELECT ${CHANGE_COLUMNS} FROM setup_change c
  WHERE c.run_id = $1 AND ($2::bigint IS NULL OR c.id > $2) ORDER BY c.id LIMIT $3`;

const OF_ITEM = `
  SELECT ${CHANGE_COLUMNS}, r.label, r.actor FROM setup_change c JOIN setup_run r ON r.id = c.run_id
  WHERE r.project_id = $1 AND c.item_id = $2 AND ($3::bigint IS NULL OR c.id < $3) ORDER BY c.id DESC LIMIT $4`;

/** Reads recorded changes, and puts them into words. */
@Injectable()
export class ChangesService {
  constructor(
    private readonly database: Database,
    private readonly kinds: ItemKinds,
    private readonly names: ItemNames,
  ) {}

  async ofRun(projectId: string, runId: string, query: OptionalPageQuery): Promise<Page<ChangeDto>> {
    const page = await this.readPage<SetupChange>(OF_RUN, [runId], query);
    const { nameOf } = await this.names.around(projectId, page.items);
    return mapPage(page, (change) => this.describe(change, nameOf));
  }

  async ofItem(projectId: string, itemId: string, query: PageQuery): Promise<Page<HistoryEntryDto>> {
    const page = await this.readPage<SetupChange & { label: string; actor: Actor }>(
      OF_ITEM,
      [projectId, itemId],
      query,
    );
    const { nameOf } = await this.names.around(projectId, page.items);
    return mapPage(page, (change) => {
      const described = this.describe(change, nameOf);
      const description = described.fields
        .map(({ field, before, after }) => `${field}: ${[before, after].filter((side) => side !== null).join(' → ')}`)
        .join('; ');
      return { ...described, description, runId: change.runId, runLabel: change.label, actor: change.actor };
    });
  }

  private async readPage<Row extends SetupChange>(
    sql: string,
    values: string[],
    { limit, cursor }: OptionalPageQuery,
  ): Promise<Page<Row>> {
    if (cursor && !/^\d{1,18}$/.test(cursor)) throw invalidCursor();
    const rows = await this.database.query<Row>(sql, [...values, cursor, limit && limit + 1]);
    const items = rows.slice(0, limit);
    return { items, nextCursor: rows.length > items.length ? (items.at(-1) as Row).id : null };
  }

  private describe(change: SetupChange, nameOf: NameOf): ChangeDto {
    const { itemId, action, before, after, createdAt, undoneBy } = change;
    const kind = this.kinds.named(change.kind);
    const shown =
      before && after
        ? differingFields(recordedFields(kind), before, after)
        : kind.definition.filter((field) => lastStateOf(change)[field] !== null);
    const fields = shown.map((field) => ({
      field,
      before: before && fieldInWords(kind, field, before[field], nameOf),
      after: after && fieldInWords(kind, field, after[field], nameOf),
    }));
    const name = kind.nameOf(lastStateOf(change));
    return { kind: kind.name, itemId, name, action, before, after, fields, createdAt, undone: undoneBy !== null };
  }
}
