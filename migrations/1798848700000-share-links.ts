import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ShareLinks1798848700000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE share_link (
        id uuid PRIMARY KEY,
        project_id uuid NOT NULL REFERENCES project ON DELETE CASCADE,
        dashboard_id uuid,
        person_id uuid NOT NULL REFERENCES person ON DELETE CASCADE,
        name text NOT NULL,
        token_hash bytea NOT NULL UNIQUE,
        password_hash text,
        created_at timestamptz NOT NULL,
        last_used_at timestamptz
      );
      CREATE INDEX share_link_by_project ON share_link (project_id, created_at, id)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE share_link');
  }
}
