import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Imports1798848600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE history_import (
        id uuid PRIMARY KEY,
        project_id uuid NOT NULL REFERENCES project ON DELETE CASCADE,
        created_at timestamptz NOT NULL,
        alive_at timestamptz NOT NULL,
        file_names text[] NOT NULL,
        dry_run boolean NOT NULL,
        status text NOT NULL,
        progress real NOT NULL,
        error text,
        summary jsonb
      );
      CREATE INDEX history_import_by_project ON history_import (project_id, created_at, id);

      ALTER TABLE project_day
        ADD import_id uuid,
        ADD coverage jsonb,
        DROP CONSTRAINT project_day_state_check,
        ADD CHECK (state IN ('open', 'sealed', 'importing', 'closed'));

      CREATE TABLE staged_total (
        project_id uuid NOT NULL,
        day date NOT NULL,
        report text NOT NULL,
        host text, path text, entry_path text, exit_path text,
        source text, channel text, referrer text,
        utm_source text, utm_medium text, utm_campaign text, utm_content text, utm_term text,
        country text, device text, browser text, os text, event text,
        visitors integer, visits integer, bounces integer, millis bigint, pageviews integer, events integer
      );
      CREATE INDEX ON staged_total (project_id, day);

      CREATE TABLE staged_batch (
        project_id uuid,
        day date,
        number bigserial,
        events integer NOT NULL,
        batch text NOT NULL,
        PRIMARY KEY (project_id, day, number)
      );
      -- It is read once, minutes later, so compressing it would only cost time.
      ALTER TABLE staged_batch ALTER batch SET STORAGE EXTERNAL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE staged_batch, staged_total, history_import;
      ALTER TABLE project_day DROP import_id, DROP coverage`);
  }
}
