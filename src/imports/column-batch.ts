// Rows reach the database as one text for each column. Both sides take a fraction of the time that JSON would.

/** Scrubbed text has no control characters, and is never empty. */
const SEPARATOR = '\x1f';

export class ColumnBatch {
  readonly names: string[];
  /** A relation with the columns, made of the statement's parameters. */
  readonly sql: string;

  /** `types` has the SQL type of each column that is not text. */
  constructor(texts: readonly string[], types: Record<string, string>) {
    this.names = [...Object.keys(types), ...texts];
    const columns = this.names.map(
      (name, index) => `unnest(string_to_array($${index + 1}, chr(31), '')::${types[name] ?? 'text'}[]) AS ${name}`,
    );
    this.sql = `(SELECT ${columns.join(', ')}) batch`;
  }

  parametersOf(rows: Record<string, unknown>[]): string[] {
    return this.names.map((name) => rows.map((row) => row[name]).join(SEPARATOR));
  }
}
