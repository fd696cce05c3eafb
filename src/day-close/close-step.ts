import type { ProjectDay } from './calendar.js';
import type { Traffic } from './traffic/traffic.js';

/**
 * What a feature keeps of a day. Register it with `DayClose.register` in the feature's constructor or `onModuleInit`.
 *
 * - **Once.** Each call has a transaction of its own, which also notes that it is done. After a crash the close goes on
 *   with the first that is not, on any replica. So a step simply inserts.
 * - **Short.** The embedded database has one connection, and ingest waits for it. Register several steps rather than
 *   one long one.
 * - **Uncapped.** Steps see the events as they came. The cap on distinct values touches only the totals of reports.
 * - **Unseen until published.** Reports read what a step wrote only for the days that `ProjectDays.read` calls closed.
 *   For open days they run the step's own counting on `OpenTraffic`, so a day reads the same before and after.
 * - **Totals only.** Nothing that is written may hold a visitor, a position or a time finer than the hour.
 */
export interface CloseStep {
  /** Unique. It is stored while a day is being closed. */
  name: string;
  /** What it writes to. Each has `project_id` and `day`, by which days are erased again. */
  tables: string[];
  /** Called for each part of the day. Most days have one. */
  count?(traffic: Traffic): Promise<unknown>;
  /** Called once all steps have counted all parts. The day's events are still there. */
  finish?(day: ProjectDay): Promise<unknown>;
}
