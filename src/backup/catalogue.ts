import type { QueryRunner } from 'typeorm';
import { MIGRATION_TABLE } from '../platform/database/connection-options.js';

export interface Column {
  name: string;
  type: string;
}

export interface Table {
  name: string;
  /** Without those that the database computes. */
  columns: Column[];
}

interface ForeignKey {
  table: string;
  name: string;
  definition: string;
}

const IN_OUR_SCHEMA = '(SELECT oid FROM pg_namespace WHERE nspname = current_schema())';

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** What the database says that it holds, so that a new table is backed up without being listed anywhere. */
export class Catalogue {
  constructor(private readonly runner: QueryRunner) {}

  /** Without the tables of extensions. */
  tables(): Promise<Table[]> {
    return this.runner.manager.query(`
      SELECT c.relname AS name,
             json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
      FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
      WHERE c.relnamespace = ${IN_OUR_SCHEMA} AND c.relkind IN ('r', 'p') AND NOT c.relispartition
        AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
      GROUP BY 1 ORDER BY 1`);
  }

  /** The last value of each sequence that has given one. */
  async sequences(): Promise<Record<string, string>> {
    const sequences = await this.runner.manager.query<{ name: string; value: string }[]>(`
      SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
      WHERE schemaname = current_schema() AND last_value IS NOT NULL AND sequencename <> '${MIGRATION_TABLE}_id_seq'
      ORDER BY 1`);
    return Object.fromEntries(sequences.map(({ name, value }) => [name, value]));
  }

  foreignKeys(): Promise<ForeignKey[]> {
    return this.runner.manager.query(`
      SELECT conrelid::regclass::text AS table, conname AS name, pg_get_constraintdef(oid) AS definition
      FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND connamespace = ${IN_OUR_SCHEMA}`);
  }
}
