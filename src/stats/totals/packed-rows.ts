import { decode, pickCoded, ranks } from '../../day-close/traffic/coded.js';
import { type Ints, order } from '../../day-close/traffic/ints.js';
import type { Cells } from './selection.js';

/** Makes `day_total` rows of the JSON of packed rows. */
export const packedRowsSql = (json: string): string => `json_populate_recordset(NULL::day_total, ${json})`;

/** Some of the cells as the columns of a `day_total` row. PostgreSQL reads array literals faster than JSON arrays. */
export function packedRow({ keys, sums }: Cells, cells: Ints): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  for (const [name, column] of Object.entries(keys)) row[name] = decode(pickCoded(column, cells));
  for (const [name, column] of Object.entries(sums)) {
    const picked = new Array<unknown>(cells.length);
    for (let index = 0; index < cells.length; index++) picked[index] = column[cells[index]!];
    row[name] = `{${picked.join()}}`;
  }
  return row;
}

export const sortedCells = ({ length, keys }: Cells): Promise<Ints> => order(length, Object.values(keys).map(ranks));
