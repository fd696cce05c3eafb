import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FunnelsAndJourneys1798848400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE funnel_version (
        project_id uuid REFERENCES project ON DELETE CASCADE,
        funnel_id uuid,
        key text,
        definition jsonb NOT NULL,
        first_day date NOT NULL,
        replaced_at timestamptz,
        PRIMARY KEY (project_id, funnel_id, key)
      );
      CREATE INDEX ON funnel_version (project_id) WHERE replaced_at IS NULL;

      CREATE TABLE funnel_total (
        project_id uuid,
        key text COLLATE "C",
        split text COLLATE "C",
        day date,
        part integer,
        capped boolean NOT NULL,
        value text[] NOT NULL,
        step smallint[] NOT NULL,
        total integer[] NOT NULL,
        PRIMARY KEY (project_id, key, split, day, part)
      );

      CREATE TABLE journey_step (
        project_id uuid,
        day date,
        part integer,
        capped boolean NOT NULL,
        actions text NOT NULL,
        places text NOT NULL,
        steps bytea NOT NULL,
        PRIMARY KEY (project_id, day, part)
      );

      CREATE TABLE journey_total (
        project_id uuid,
        day date,
        part integer,
        shelf text COLLATE "C",
        windows bytea NOT NULL,
        PRIMARY KEY (project_id, day, part, shelf)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE journey_total, journey_step, funnel_total, funnel_version');
  }
}
