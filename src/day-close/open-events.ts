import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, prepared } from '../platform/database/database.js';
import { addDays, startOfDay, type ZonedProject } from './calendar.js';
import { eventRows, PLAIN_COLUMNS } from './event-rows.js';
import type { EventBatch } from './open-event.js';
import { type OpenDay, ProjectDays } from './project-days.js';
import { EPOCH_LEAD_DAYS, SEQUENCE_BITS } from './traffic/columns.js';

// Orders a day's events: milliseconds since the day's `epochOf`, then the order of arrival.
const POSITION = `((position - (day - date '1970-01-01' - ${EPOCH_LEAD_DAYS}) * 86400000::bigint) << ${SEQUENCE_BITS})
  + nextval('event_order')`;

// Stores all rows or, if one of their days is sealed or a project has changed, none. Sealing waits for the lock, so it
// misses no event.
const APPEND = prepared(`
  WITH still_open AS (
    SELECT 1 FROM project_day
    WHERE state = 'open' AND project_id = ANY($1::uuid[])
      AND day = ($2::date[])[array_position($1::uuid[], project_id)]
    FOR SHARE
  ), unchanged AS (
    SELECT 1 FROM project WHERE id = ANY($4::uuid[]) AND xmin = ($5::xid[])[array_position($4::uuid[], id)]
  ), verdict AS (
    SELECT (SELECT count(*) FROM still_open) = cardinality($1::uuid[])
       AND (SELECT count(*) FROM unchanged) = cardinality($4::uuid[]) AS stored
  ), appended AS (
    INSERT INTO open_event (position, ${PLAIN_COLUMNS})
    SELECT ${POSITION}, ${PLAIN_COLUMNS} FROM json_populate_recordset(NULL::open_event, $3::json)
    WHERE (SELECT stored FROM verdict)
  )
  SELECT stored FROM verdict`);

const FEATURE_NOT_SUPPORTED = '0A000';

/** A project's row as it was once read. */
export interface ProjectVersion {
  id: string;
  /** Its `xmin`, which every write changes. */
  version: string;
}

interface KnownDay extends OpenDay {
  timezone: string;
  endsAt: number;
}

/** The way into the open days. It only appends: visits are worked out when the events are read. */
@Injectable()
export class OpenEvents {
  // A stale entry is caught by the insert. They expire so that no salt outlives its day in memory for long.
  private readonly known = new LRUCache<string, KnownDay>({ max: 20_000, ttl: 60_000, ttlAutopurge: true });
  // Citus locks the day of only one project in a statement. Its refusal tells, even if it came while the server ran.
  private isDistributed = false;

  constructor(
    private readonly database: Database,
    private readonly days: ProjectDays,
  ) {}

  /** Commits the batches of any number of projects in one statement, all or none, each in its project's open day. */
  async append(batches: EventBatch[]): Promise<void> {
    const { days, unknown } = this.recall(batches);
    for (const [projectId, day] of await this.open(unknown)) days.set(projectId, day);
    if (await this.insert(batches, days, [])) return;

    for (const projectId of days.keys()) this.known.delete(projectId);
    await this.append(batches);
  }

  /**
   * For batches that were made from remembered settings: appends them only if the projects are as they were, and says
   * whether it did. It opens no day, as the time zone may be out of date.
   */
  async appendIfUnchanged(batches: EventBatch[], projects: ProjectVersion[]): Promise<boolean> {
    const { days, unknown } = this.recall(batches);
    return unknown.length === 0 && this.insert(batches, days, projects);
  }

  private async insert(
    batches: EventBatch[],
    days: Map<string, KnownDay>,
    projects: ProjectVersion[],
  ): Promise<boolean> {
    if (this.isDistributed && days.size > 1) return this.insertByProject(batches, days, projects);
    return this.insertAtOnce(batches, days, projects).catch((error: { code?: string }) => {
      if (error.code !== FEATURE_NOT_SUPPORTED || days.size < 2) throw error;
      this.isDistributed = true;
      return this.insertByProject(batches, days, projects);
    });
  }

  private insertByProject(
    batches: EventBatch[],
    days: Map<string, KnownDay>,
    projects: ProjectVersion[],
  ): Promise<boolean> {
    const stale = new Error('Rolls back the projects before this one');
    const insertAll = async (): Promise<boolean> => {
      for (const [id, day] of days) {
        const own = batches.filter(({ project }) => project.id === id);
        if (!(await this.insertAtOnce(own, new Map([[id, day]]), projects))) throw stale;
      }
      return true;
    };
    return this.database.transaction(insertAll).catch((error: Error) => {
      if (error !== stale) throw error;
      return false;
    });
  }

  private async insertAtOnce(
    batches: EventBatch[],
    days: Map<string, KnownDay>,
    projects: ProjectVersion[],
  ): Promise<boolean> {
    const rows = batches.flatMap((batch) => eventRows(batch, days.get(batch.project.id) as KnownDay));
    const [verdict] = await this.database.query<{ stored: boolean }>(APPEND, [
      [...days.keys()],
      [...days.values()].map(({ day }) => day),
      JSON.stringify(rows),
      projects.map(({ id }) => id),
      projects.map(({ version }) => version),
    ]);
    return verdict?.stored === true;
  }

  /** The remembered days by project id, and the projects that have none. A project's last batch decides. */
  private recall(batches: EventBatch[]): { days: Map<string, KnownDay>; unknown: ZonedProject[] } {
    const days = new Map<string, KnownDay>();
    const unknown: ZonedProject[] = [];
    for (const { project, receivedAt } of new Map(batches.map((batch) => [batch.project.id, batch])).values()) {
      const known = this.known.get(project.id);
      if (known?.timezone === project.timezone && receivedAt.getTime() < known.endsAt) days.set(project.id, known);
      else unknown.push(project);
    }
    return { days, unknown };
  }

  /** All at once: at midnight, every project of a group needs a new day. */
  private async open(projects: ZonedProject[]): Promise<[projectId: string, KnownDay][]> {
    if (projects.length === 0) return [];
    const opened = await this.days.open(projects);
    return projects.map(({ id, timezone }) => {
      const open = opened.get(id) as OpenDay;
      const known = { ...open, timezone, endsAt: startOfDay(addDays(open.day, 1), timezone) };
      this.known.set(id, known);
      return [id, known];
    });
  }
}
