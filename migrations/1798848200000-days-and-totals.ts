import type { MigrationInterface, QueryRunner } from 'typeorm';

// No table here refers to `project`: the check would slow ingest, and the close erases what a deleted project leaves.
export class DaysAndTotals1798848200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE project_day (
        project_id uuid,
        day date,
        state text NOT NULL CHECK (state IN ('open', 'sealed', 'closed')),
        salt bytea,
        starts_at timestamptz NOT NULL,
        sealed_at timestamptz,
        parts integer,
        done_steps text[] NOT NULL DEFAULT '{}',
        PRIMARY KEY (project_id, day)
      );
      CREATE INDEX ON project_day (day) WHERE state <> 'closed';

      CREATE SEQUENCE event_order MINVALUE 0 MAXVALUE 17179869183 CYCLE;
      CREATE TABLE open_event (
        project_id uuid NOT NULL,
        position bigint NOT NULL,
        visitor bigint,
        day date NOT NULL,
        hour integer NOT NULL,
        type text NOT NULL,
        host text, path text, query text,
        source text, channel text, referrer text,
        utm_source text, utm_medium text, utm_campaign text, utm_content text, utm_term text,
        country text, device text, browser text, os text, language text,
        tag text, text text, folded_text text, element_id text, href text, area text, track text,
        event text, props jsonb, revenue numeric, currency text,
        problem_kind text, message text
      );
      CREATE INDEX ON open_event (project_id, day, (position & 17179869183));

      CREATE TABLE day_total (
        project_id uuid,
        breakdown text COLLATE "C",
        subject text COLLATE "C",
        day date,
        part integer,
        capped boolean NOT NULL DEFAULT false,
        hour integer[], host text[], path text[], query text[], entry_path text[], exit_path text[],
        source text[], channel text[], referrer text[],
        utm_source text[], utm_medium text[], utm_campaign text[], utm_content text[], utm_term text[],
        country text[], device text[], browser text[], os text[], language text[],
        tag text[], text text[], folded_text text[], element_id text[], href text[], area text[], track text[],
        event text[], prop_value text[], currency text[],
        visitors integer[], visits integer[], bounces integer[], millis bigint[],
        pageviews integer[], clicks integer[], events integer[], revenue numeric[],
        PRIMARY KEY (project_id, breakdown, subject, day, part)
      );

      CREATE TABLE counted_definition (
        project_id uuid REFERENCES project ON DELETE CASCADE,
        kind text,
        key text,
        first_day date,
        last_day date,
        definition jsonb NOT NULL,
        changed_at timestamptz NOT NULL,
        lived interval NOT NULL DEFAULT '0',
        PRIMARY KEY (project_id, kind, key, first_day)
      );
      CREATE INDEX ON counted_definition (project_id, kind, last_day)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE counted_definition, day_total, open_event, project_day;
      DROP SEQUENCE event_order`);
  }
}
