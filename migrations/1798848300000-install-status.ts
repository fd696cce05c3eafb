import type { MigrationInterface, QueryRunner } from 'typeorm';

export class InstallStatus1798848300000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE ingest_status (
        project_id uuid PRIMARY KEY REFERENCES project ON DELETE CASCADE,
        last_event_at timestamptz NOT NULL,
        proxy_fault text
      );
      CREATE TABLE dropped_events (
        project_id uuid REFERENCES project ON DELETE CASCADE,
        utc_day date,
        reason text,
        detail text,
        count bigint NOT NULL,
        last_at timestamptz NOT NULL,
        PRIMARY KEY (project_id, utc_day, reason, detail)
      );
      CREATE TABLE test_event (
        project_id uuid REFERENCES project ON DELETE CASCADE,
        position bigint GENERATED ALWAYS AS IDENTITY,
        at timestamptz NOT NULL,
        event jsonb NOT NULL,
        PRIMARY KEY (project_id, position)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE test_event, dropped_events, ingest_status');
  }
}
