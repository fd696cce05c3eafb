import type { Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { SelectQueryBuilder } from 'typeorm';
import { IntegerField, isId, TextField } from './fields.js';
import { Problem } from './problem.js';

export class PageQuery {
  @IntegerField({ min: 1, max: 500, default: 100 }) limit: number = 100;
  @TextField({ max: 200, optional: true }) cursor?: string;
}

/** For a list inside an item, which comes whole unless a limit is given. */
export class OptionalPageQuery {
  @IntegerField({ min: 1, max: 500, optional: true }) limit?: number;
  @TextField({ max: 200, optional: true }) cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function PageOf<Item>(item: Type<Item>): Type<Page<Item>> {
  class PageDto {
    @ApiProperty({ type: [item] }) items!: Item[];
    @ApiProperty({ type: String, nullable: true, example: null, description: 'Pass it as `cursor` for the next page.' })
    nextCursor!: string | null;
  }
  return Object.defineProperty(PageDto, 'name', { value: item.name.replace(/Dto$/, 'PageDto') });
}

export function mapPage<From, To>({ items, nextCursor }: Page<From>, convert: (item: From) => To): Page<To> {
  return { items: items.map((item) => convert(item)), nextCursor };
}

export const invalidCursor = (): Problem =>
  Problem.invalid({ field: 'cursor', message: 'must be the nextCursor of an earlier page' });

/** Pages by creation time and id, so that writes between two pages neither repeat nor hide a row. */
export async function findPage<Row extends { id: string; createdAt: Date }>(
  query: SelectQueryBuilder<Row>,
  { limit = Infinity, cursor }: OptionalPageQuery,
  order: 'ASC' | 'DESC' = 'ASC',
): Promise<Page<Row>> {
  const { alias } = query;
  if (cursor) {
    const [time = '', cursorId] = cursor.split('_');
    if (!/^\d{1,14}$/.test(time) || !isId(cursorId)) throw invalidCursor();
    query.andWhere(`(${alias}.createdAt, ${alias}.id) ${order === 'ASC' ? '>' : '<'} (:cursorTime, :cursorId)`, {
      cursorTime: new Date(Number(time)),
      cursorId,
    });
  }
  const rows = await query
    .orderBy({ [`${alias}.createdAt`]: order, [`${alias}.id`]: order })
    .limit(Number.isFinite(limit) ? limit + 1 : undefined)
    .getMany();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit), nextCursor: last ? `${last.createdAt.getTime()}_${last.id}` : null };
}
