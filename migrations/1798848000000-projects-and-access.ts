import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ProjectsAndAccess1798848000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE person (
        id uuid PRIMARY KEY,
        email text NOT NULL UNIQUE,
        name text NOT NULL,
        password_hash text,
        is_admin boolean NOT NULL,
        created_at timestamptz NOT NULL
      );
      CREATE TABLE session (
        id uuid PRIMARY KEY,
        token_hash bytea NOT NULL UNIQUE,
        person_id uuid NOT NULL REFERENCES person ON DELETE CASCADE,
        browser text,
        created_at timestamptz NOT NULL,
        last_used_at timestamptz NOT NULL,
        expires_at timestamptz NOT NULL
      );
      CREATE TABLE one_time_link (
        token_hash bytea PRIMARY KEY,
        person_id uuid REFERENCES person ON DELETE CASCADE,
        issuer_id uuid REFERENCES person ON DELETE CASCADE,
        expires_at timestamptz NOT NULL
      );
      CREATE TABLE secret (
        name text PRIMARY KEY,
        value text NOT NULL
      );
      CREATE TABLE throttle (
        key bytea PRIMARY KEY,
        attempts integer NOT NULL,
        expires_at timestamptz NOT NULL
      );
      CREATE TABLE connection (
        id uuid PRIMARY KEY,
        person_id uuid NOT NULL REFERENCES person ON DELETE CASCADE,
        name text NOT NULL,
        access text NOT NULL,
        project_ids uuid[] NOT NULL,
        token_hash bytea UNIQUE,
        client text,
        created_at timestamptz NOT NULL,
        last_used_at timestamptz
      );
      CREATE TABLE oauth_record (
        id_hash bytea NOT NULL,
        model text NOT NULL,
        -- Not jsonb, which cannot hold every string that a client may send.
        payload json NOT NULL,
        connection_id uuid REFERENCES connection ON DELETE CASCADE,
        consumed_at timestamptz,
        expires_at timestamptz NOT NULL,
        PRIMARY KEY (id_hash, model)
      );
      CREATE INDEX ON oauth_record (connection_id);
      CREATE TABLE project (
        id uuid PRIMARY KEY,
        name text NOT NULL,
        domains text[] NOT NULL,
        timezone text NOT NULL,
        frozen boolean NOT NULL,
        limits jsonb NOT NULL,
        excluded_addresses text[] NOT NULL,
        excluded_paths text[] NOT NULL,
        query_keys text[] NOT NULL,
        numbered_paths text[] NOT NULL,
        created_at timestamptz NOT NULL
      );
      CREATE TABLE member (
        project_id uuid REFERENCES project ON DELETE CASCADE,
        person_id uuid REFERENCES person ON DELETE CASCADE,
        role text NOT NULL,
        PRIMARY KEY (project_id, person_id)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE member, project, oauth_record, connection, throttle, secret, one_time_link, session, person',
    );
  }
}
