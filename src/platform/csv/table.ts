/** Exact decimals by currency. Each currency gets a column of its own. */
type Amounts = Record<string, string>;

export type Cell = string | number | boolean | Amounts | null | undefined;

export type TableRow = Record<string, Cell>;

export interface Table {
  /** In order. Whatever else a row holds is left out. */
  columns: string[];
  rows: object[];
  /** Why the rows are not all, or not exact. Every row carries them, so sorting or filtering cannot lose them. */
  notes: string[];
}

const NOTES = 'notes';

/** The notes of a report, led by what its flags say. */
export function notesOf(report: { exact?: boolean; notes: string[] }, cutAfter?: number | false): string[] {
  return [
    ...(cutAfter ? [`Incomplete: there are more rows than these ${cutAfter}.`] : []),
    ...(report.exact === false ? ['Not exact.'] : []),
    ...report.notes,
  ];
}

/** The notes of one page of a list. */
export function notesOfPage(
  page: { exact: boolean; notes: string[]; items: unknown[]; nextCursor: string | null },
  cursor?: string,
): string[] {
  return [
    ...(cursor ? ['Incomplete: earlier rows are left out.'] : []),
    ...notesOf(page, page.nextCursor !== null && page.items.length),
  ];
}

/** Moves a table's notes into its last column. Without rows, the notes get one to themselves. */
export function withNotesColumn(table: Table): Table {
  if (table.notes.length === 0) return table;
  const notes = table.notes.join(' ');
  const rows = (table.rows.length > 0 ? table.rows : [{}]) as TableRow[];
  return {
    columns: [...new Set([...table.columns, NOTES])],
    rows: rows.map((row) => ({ ...row, [NOTES]: [row[NOTES] as string, notes].filter(Boolean).join(' ') })),
    notes: [],
  };
}

/** Several tables as one rectangle, whose first column says which table a row is from. */
export function stack(heading: string, parts: [label: string, table: Table][], notes: string[] = []): Table {
  const tables = parts.map(([label, table]) => ({ label, ...withNotesColumn(table) }));
  const columns = [...new Set([heading, ...tables.flatMap((table) => table.columns)])];
  return {
    columns: columns.sort((one, other) => Number(one === NOTES) - Number(other === NOTES)),
    rows: tables.flatMap(({ label, columns, rows }) =>
      (rows as TableRow[]).map((row) => ({
        ...Object.fromEntries(columns.map((column) => [column, row[column]])),
        [heading]: label,
      })),
    ),
    notes,
  };
}
