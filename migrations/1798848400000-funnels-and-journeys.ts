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
        capped boolean NOT NULL,
        value text[] NOT NULL,
        step smallint[] NOT NULL,
        total integer[] NOT NULL,
        PRIMARY KEY (project_id, key, split, day)
      );

      CREATE TABLE journey_step (
        project_id uuid REFERENCES project ON DELETE CASCADE,
        id integer,
        first_day date NOT NULL,
        last_day date NOT NULL,
        fingerprint bytea NOT NULL,
        type text NOT NULL,
        event text, host text, path text,
        tag text, text text, folded_text text, element_id text, href text, area text, track text,
        PRIMARY KEY (project_id, id)
      );
      CREATE INDEX ON journey_step (project_id, type) WHERE type <> 'click';

      CREATE TABLE journey_total (
        project_id uuid,
        direction smallint,
        shelf text COLLATE "C",
        day date,
        step1 integer[] NOT NULL,
        step2 integer[] NOT NULL,
        step3 integer[] NOT NULL,
        step4 integer[] NOT NULL,
        step5 integer[] NOT NULL,
        visits integer[] NOT NULL,
        PRIMARY KEY (project_id, direction, shelf, day)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE journey_total, journey_step, funnel_total, funnel_version');
  }
}
