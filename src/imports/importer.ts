import type { Day } from '../day-close/calendar.js';
import type { Site } from '../ingest/steps/site.js';
import type { CsvRow } from './files/csv.js';
import type { Table } from './files/table.js';
import type { ImportTotalsDto } from './import.dto.js';

/** What reading an export needs to know of its import. */
export interface ImportScope {
  importId: string;
  site: Site;
  /** Whether the import takes the day. Ask only for days that have data. */
  takes(day: Day): boolean;
}

export interface ExportSummary {
  totals: ImportTotalsDto;
  notes: string[];
}

/** The state of reading one export. A preview does all of it, and stores nothing. */
export interface ExportReader<Row> {
  /** Checks and scrubs a row. Nothing if it is left out. */
  read(table: Table, row: CsvRow): Row | undefined;
  finish(): ExportSummary;
}

/** The rows of one statement. */
export interface Staging<Row> {
  add(rows: Row[]): void;
  store(): Promise<void>;
}

/** What differs between the products that are imported from. */
export interface Importer<Row extends { day: Day } = { day: Day }> {
  /** Files come in any order, so rows wait in this table until the import ends. */
  stagingTable: string;
  reader(scope: ImportScope, tables: Table[]): ExportReader<Row>;
  staging(projectId: string): Staging<Row>;
  /** Turns a day's staged rows into totals, and says with `ImportedDays.cover` what they answer. */
  sumUp(scope: ImportScope, tables: Table[], day: Day): Promise<void>;
}
