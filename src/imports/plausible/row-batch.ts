// Rows reach the database as lines of one text. Both sides take a fraction of the time that JSON would, and cells
// that many rows share are written once. Scrubbed text has no control characters, and is never empty.
import type { Day } from '../../day-close/calendar.js';

const BETWEEN_CELLS = '\x1f';
const BETWEEN_ROWS = '\x1e';

/** Neighbouring cells of a line. Those that end a line may be left out. */
export const cellsText = (cells: unknown[]): string => cells.join(BETWEEN_CELLS);

/** Columns of one SQL type. */
export const typed = (type: string, names: readonly string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, type]));

/** A relation with `project_id` and the columns, made of a `RowBatch`'s parameters. */
export function batchSql(types: Record<string, string>): string {
  const columns = Object.entries(types).map(([name, type], index) => `cells[${index + 1}]::${type} AS ${name}`);
  return `(
    SELECT $1::uuid AS project_id, ${columns.join(', ')}
    FROM (SELECT string_to_array(string_to_table($2, chr(30)), chr(31), '') AS cells OFFSET 0) line
  ) batch`;
}

export interface StagedRow {
  day: Day;
  /** The `cellsText` of all its cells. */
  line: string;
}

/** The rows of one statement. They wait as bytes: as strings they would live long enough to burden the garbage collector. */
export class RowBatch {
  private readonly chunks: Buffer[] = [];

  constructor(private readonly projectId: string) {}

  add(rows: StagedRow[]): void {
    const lines = [...(this.chunks.length > 0 ? [''] : []), ...rows.map(({ line }) => line)];
    this.chunks.push(Buffer.from(lines.join(BETWEEN_ROWS)));
  }

  parameters(): [string, Buffer] {
    return [this.projectId, Buffer.concat(this.chunks)];
  }
}
