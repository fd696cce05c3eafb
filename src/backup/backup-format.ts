import { StartupError } from '../platform/startup-error.js';

/*
 * A backup is gzipped JSON, one value to a line: a header, then each table's heading followed by its rows, then an
 * ending. A row is an array of its columns in PostgreSQL's own text form, so no value passes through JavaScript's types.
 */

export const FORMAT = 'tallyback-backup';
export const FORMAT_VERSION = 1;

export interface Header {
  format: typeof FORMAT;
  formatVersion: number;
  /** Of the program that wrote it. Only `migrations` says which schema the rows have. */
  version: string;
  createdAt: string;
  migrations: string[];
}

export interface TableHeading {
  table: string;
  columns: string[];
}

export interface Ending {
  rows: number;
  sequences: Record<string, string>;
}

/** Rows travel to and from the database in batches of about this many characters. */
export const BATCH_SIZE = 1024 * 1024;

/** Makes the text forms the same on every server, and lifts limits that are meant for requests. */
export const TRANSFER_SETTINGS = `
  SET LOCAL datestyle = 'ISO, YMD'; SET LOCAL intervalstyle = 'iso_8601'; SET LOCAL timezone = 'UTC';
  SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex';
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

export const isRow = (line: string): boolean => line.startsWith('[');

export const damaged = (how: string): StartupError =>
  new StartupError(`The backup is damaged: ${how}. Nothing was restored.`);
