// A row of `day_total` holds many cells, as one array for each column. Sorted arrays compress to a few bytes a cell,
// and a report unpacks only the columns that it needs.
import type { SqlValues } from '../../day-close/sql-values.js';

export const CELLS_PER_ROW = 10_000;

export const sqlList = (...parts: (string | readonly string[])[]): string => parts.flat().join(', ');
export const sumsOf = (columns: readonly string[]): string[] => columns.map((name) => `sum(${name}) AS ${name}`);

interface Packing {
  projectId: string;
  name: string;
  keys: readonly string[];
  measures: readonly string[];
  capped?: boolean;
}

/** Stores what `cells` selects: `day`, `subject`, the keys and the measures. */
export function packSql(
  { projectId, name, keys, measures, capped }: Packing,
  cells: string,
  values: SqlValues,
): string {
  const columns = [...keys, ...measures];
  const order =
    keys.length > 0 ? `ORDER BY ${sqlList(keys.map((key) => (key === 'hour' ? key : `${key} COLLATE "C"`)))}` : '';
  return `
    INSERT INTO day_total (project_id, breakdown, capped, subject, day, part, ${sqlList(columns)})
    SELECT ${values.add(projectId, 'uuid')}, ${values.add(name)}, ${capped ?? false}, subject, day, part,
           ${sqlList(columns.map((column) => `array_agg(${column})`))}
    FROM (SELECT *, row_number() OVER (PARTITION BY subject ${order}) / ${CELLS_PER_ROW} AS part FROM (${cells}) cell) parted
    GROUP BY subject, day, part`;
}

/** The cells of the packed rows in `source`, with these columns besides `day` and `subject`. */
export function unpackSql(columns: readonly string[], source: string): string {
  return `SELECT ${sqlList(
    'day, subject COLLATE "default"',
    columns.map((column) => `unnest(${column}) AS ${column}`),
  )} FROM ${source}`;
}
