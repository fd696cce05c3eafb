import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ClickProblems1798848500000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE click_problem_day (
        project_id uuid,
        day date,
        id uuid,
        clicks integer NOT NULL,
        visitors integer NOT NULL,
        capped boolean NOT NULL,
        kind text NOT NULL,
        element jsonb NOT NULL,
        message text,
        pages jsonb NOT NULL,
        browsers jsonb NOT NULL,
        devices jsonb NOT NULL,
        PRIMARY KEY (project_id, day, id)
      );

      CREATE TABLE click_problem_status (
        id uuid PRIMARY KEY,
        project_id uuid NOT NULL REFERENCES project ON DELETE CASCADE,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        updated_by jsonb NOT NULL,
        name text NOT NULL,
        status text NOT NULL,
        note text,
        fixed jsonb
      );
      CREATE INDEX click_problem_status_by_project ON click_problem_status (project_id, created_at, id);
      CALL make_undoable('click_problem_status')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE click_problem_status, click_problem_day');
  }
}
