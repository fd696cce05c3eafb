import type { Day } from '../../day-close/calendar.js';
import type { SqlValues } from '../../day-close/sql-values.js';
import type { Op } from '../../rules/conditions.js';
import type { Column, Scope } from './breakdowns.js';
import type { Measure } from './measures.js';
import type { Subjects } from './subjects.js';

export type Group = Column | 'subject' | 'day' | 'week' | 'month';

/** A question in the terms of the stored totals. */
export interface Reading extends Subjects {
  projectId: string;
  closed: Day[];
  open: Day[];
  scope: Scope;
  groups: readonly Group[];
  filters: { column: Column; op: Op; value: string | null }[];
  /** A further test of the cell `e`, and the columns that it reads. */
  where?: { columns: readonly Column[]; sql: (values: SqlValues) => string };
  measures: readonly Measure[];
  /** Of this day, only the hours up to and including this one count. */
  cut?: { day: Day; hour: number };
  /** Only the largest rows by an expression over the measures' sums. */
  top?: { by: string; limit: number };
}

export type Sums = Record<Measure, number>;

export interface TotalsRow extends Sums {
  /** In the order of `groups`. */
  keys: (string | null)[];
  /** Cells were added up that may share a visitor or visit. */
  merged: boolean;
}

export interface Totals {
  rows: TotalsRow[];
  /** It reads a day that had more distinct values than are kept. */
  capped: boolean;
}
