import { SqlValues } from '../../day-close/sql-values.js';
import { ranks } from '../../day-close/traffic/coded.js';
import { type Ints, order } from '../../day-close/traffic/ints.js';
import type { DayPart } from '../../day-close/traffic/traffic.js';
import { countsLiteral, textsLiteral } from './array-literals.js';
import { sqlList } from './packing-sql.js';
import type { Cells } from './selection.js';

/** Keeps the row numbers of a day's parts apart. */
const ROWS_PER_PART = 10_000;

/** The cells of one breakdown and subject. */
export interface NamedCells {
  breakdown: string;
  subject: string;
  capped: boolean;
  cells: Cells;
}

export const sortedCells = ({ length, keys }: Cells): Promise<Ints> => order(length, Object.values(keys).map(ranks));

/** Rows of `day_total` on their way into one statement. */
export class PackedRows {
  cellCount = 0;
  private readonly values = new SqlValues();
  private readonly ofTheDay: Record<string, string>;
  /** The SQL of each row's columns. */
  private readonly rows: Record<string, string>[] = [];

  constructor(private readonly of: DayPart) {
    this.ofTheDay = { project_id: this.values.add(of.projectId, 'uuid'), day: this.values.add(of.day, 'date') };
  }

  get length(): number {
    return this.rows.length;
  }

  /** `number` tells apart the rows of the same cells. */
  add({ breakdown, subject, capped, cells }: NamedCells, number: number, picked: Ints): void {
    const { values } = this;
    const row: Record<string, string> = {
      ...this.ofTheDay,
      breakdown: values.add(breakdown),
      subject: values.add(subject),
      part: String(this.of.part * ROWS_PER_PART + number),
      capped: String(capped),
    };
    // pg sends a buffer in the binary format, which for `text` is its UTF-8.
    for (const [name, column] of Object.entries(cells.keys)) {
      row[name] = `${values.add(textsLiteral(column, picked))}::${name === 'hour' ? 'int' : 'text'}[]`;
    }
    for (const [name, column] of Object.entries(cells.sums)) {
      row[name] = Array.isArray(column)
        ? values.add(
            Array.from(picked, (cell) => column[cell]),
            'numeric[]',
          )
        : `${values.add(countsLiteral(column, picked))}::${name === 'millis' ? 'bigint' : 'int'}[]`;
    }
    this.rows.push(row);
    this.cellCount += picked.length;
  }

  insertion(): [sql: string, values: unknown[]] {
    const columns = [...new Set(this.rows.flatMap(Object.keys))];
    const rows = this.rows.map((row) => `(${sqlList(columns.map((column) => row[column] ?? 'NULL'))})`);
    return [`INSERT INTO day_total (${sqlList(columns)}) VALUES ${sqlList(rows)}`, this.values.values];
  }
}
