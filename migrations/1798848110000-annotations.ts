import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Annotations1798848110000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE annotation (
        id uuid PRIMARY KEY,
        project_id uuid NOT NULL REFERENCES project ON DELETE CASCADE,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        updated_by jsonb NOT NULL,
        day date NOT NULL,
        text text NOT NULL
      );
      CREATE INDEX annotation_by_project ON annotation (project_id, created_at, id);
      CALL make_undoable('annotation')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE annotation');
  }
}
