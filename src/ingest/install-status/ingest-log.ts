import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { BackgroundJobs } from '../../platform/background-jobs.js';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import {
  type DropCount,
  type GroupNotes,
  KEPT_TEST_EVENTS,
  type Status,
  type StatusNote,
  type TestEvent,
} from './group-notes.js';

const KEPT_MS = 7 * 24 * 3_600_000;
/** For each project, day and reason. Senders choose the hosts, so there could be no end of them. */
const KEPT_DETAILS = 20;

// Each write joins `project`, which may have been deleted meanwhile, and takes its rows in order, against deadlocks.
const NOTE_STATUS = prepared(`
  INSERT INTO ingest_status AS old
  SELECT id, "lastEventAt",
         CASE WHEN "keepsFault" THEN (SELECT proxy_fault FROM ingest_status WHERE project_id = id) ELSE "proxyFault" END
  FROM json_to_recordset($1) AS new (id uuid, "lastEventAt" timestamptz, "proxyFault" text, "keepsFault" boolean)
  JOIN project USING (id)
  ORDER BY id
  ON CONFLICT (project_id) DO UPDATE
  SET last_event_at = greatest(old.last_event_at, excluded.last_event_at), proxy_fault = excluded.proxy_fault`);

const NOTE_DROPS = prepared(`
  WITH new AS (
    SELECT id, utc_day, reason, detail, count, "lastAt", detail = ANY(known) AS is_known, cardinality(known) AS taken
    FROM json_to_recordset($1) AS sent (id uuid, reason text, detail text, count int, "lastAt" timestamptz)
    JOIN project USING (id),
    LATERAL (SELECT ("lastAt" AT TIME ZONE 'UTC')::date AS utc_day) AS day,
    LATERAL (SELECT coalesce(array_agg(detail), '{}') AS known FROM dropped_events d
             WHERE (d.project_id, d.utc_day, d.reason) = (id, day.utc_day, sent.reason)) AS stored
  ), placed AS (
    SELECT *, taken + row_number() OVER (PARTITION BY id, utc_day, reason, is_known ORDER BY count DESC) AS place FROM new
  )
  INSERT INTO dropped_events AS old
  SELECT id, utc_day, reason, CASE WHEN is_known OR place <= ${KEPT_DETAILS} THEN detail ELSE '' END, sum(count), max("lastAt")
  FROM placed GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
  ON CONFLICT (project_id, utc_day, reason, detail) DO UPDATE
  SET count = old.count + excluded.count, last_at = greatest(old.last_at, excluded.last_at)`);

const NOTE_TEST_EVENTS = prepared(`
  WITH older AS (
    DELETE FROM test_event WHERE project_id = $1 AND position IN (
      SELECT position FROM test_event WHERE project_id = $1
      ORDER BY position DESC OFFSET ${KEPT_TEST_EVENTS} - jsonb_array_length($2))
  )
  INSERT INTO test_event (project_id, at, event)
  SELECT id, (event->>'at')::timestamptz, jsonb_strip_nulls(event - 'at')
  FROM project, jsonb_array_elements($2) WITH ORDINALITY AS sent (event, place) WHERE id = $1 ORDER BY place`);

/** Writing the status for every group would double a busy project's commits. */
function isNews({ lastEventAt, proxyFault }: StatusNote, written: StatusNote | undefined): boolean {
  if (!written || (proxyFault !== undefined && proxyFault !== written.proxyFault)) return true;
  return lastEventAt.getTime() - written.lastEventAt.getTime() >= 1000;
}

/** What the install status is made from. It is in the database, so that every replica gives the same. */
@Injectable()
export class IngestLog implements OnModuleInit {
  private readonly written = new LRUCache<string, StatusNote>({ max: 5000 });

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly jobs: BackgroundJobs,
  ) {}

  onModuleInit(): void {
    this.jobs.every(3600, 'forget old drops and test events', async () => {
      await this.database.query('DELETE FROM dropped_events WHERE last_at < $1', [this.oldestKept()]);
      await this.database.query('DELETE FROM test_event WHERE at < $1', [this.oldestKept()]);
    });
  }

  async write(notes: GroupNotes[]): Promise<void> {
    for (const { projectId, testEvents } of notes) {
      if (testEvents.length > 0) await this.database.query(NOTE_TEST_EVENTS, [projectId, JSON.stringify(testEvents)]);
    }
    const drops = notes.flatMap(({ projectId: id, drops }) => [...drops.values()].map((drop) => ({ id, ...drop })));
    if (drops.length > 0) await this.database.query(NOTE_DROPS, [JSON.stringify(drops)]);
    const statuses = notes.flatMap(({ projectId: id, status }) =>
      status && isNews(status, this.written.get(id))
        ? [{ id, ...status, keepsFault: status.proxyFault === undefined }]
        : [],
    );
    if (statuses.length > 0) await this.database.query(NOTE_STATUS, [JSON.stringify(statuses)]);
    for (const status of statuses) this.written.set(status.id, status);
  }

  async status(projectId: string): Promise<Status | undefined> {
    const [status] = await this.database.query<Status>(
      'SELECT last_event_at AS "lastEventAt", proxy_fault AS "proxyFault" FROM ingest_status WHERE project_id = $1',
      [projectId],
    );
    return status;
  }

  drops(projectId: string): Promise<DropCount[]> {
    return this.database.query<DropCount>(
      `SELECT reason, detail, sum(count)::float8 AS count, max(last_at) AS "lastAt"
       FROM dropped_events WHERE project_id = $1 AND last_at >= $2
       GROUP BY reason, detail ORDER BY count DESC, reason, detail`,
      [projectId, this.oldestKept()],
    );
  }

  async testEvents(projectId: string): Promise<TestEvent[]> {
    const rows = await this.database.query<{ at: Date; event: Omit<TestEvent, 'at'> }>(
      'SELECT at, event FROM test_event WHERE project_id = $1 AND at >= $2 ORDER BY position DESC LIMIT $3',
      [projectId, this.oldestKept(), KEPT_TEST_EVENTS],
    );
    return rows.map(({ at, event }) => ({ at, ...event }));
  }

  private oldestKept(): Date {
    return new Date(this.clock.now().getTime() - KEPT_MS);
  }
}
