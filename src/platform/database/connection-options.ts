import { fileURLToPath } from 'node:url';
import type { DataSourceOptions } from 'typeorm';

export const MIGRATION_TABLE = 'migration';

export const builtFiles = (pattern: string): string => fileURLToPath(new URL(`../../${pattern}`, import.meta.url));

/** What the server's connections and those of the commands have in common. */
export const CONNECTION_OPTIONS = {
  type: 'postgres',
  migrations: [builtFiles('migrations/*.js')],
  migrationsTableName: MIGRATION_TABLE,
  installExtensions: false,
} satisfies DataSourceOptions;
