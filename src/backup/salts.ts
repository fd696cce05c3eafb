import { randomBytes } from 'node:crypto';
import type { QueryRunner } from 'typeorm';

/** With its salt, a visitor's hash could be tested against guessed addresses. So a column of this name is left empty. */
export const SALT_COLUMN = 'salt';

/** The rows to keep, where that is not all. Counts of sign-in attempts are hashes of addresses, and have a key. */
export const KEPT_ROWS: Record<string, string> = { throttle: 'false', secret: `name <> 'throttle'` };

/** An open day needs a salt to take events. Under the new one, a visitor who comes back that day is a new visitor. */
export async function renewSalts({ manager }: QueryRunner): Promise<void> {
  const days = await manager.query<{ id: string; day: string }[]>(
    `SELECT project_id AS id, day::text FROM project_day WHERE state = 'open'`,
  );
  for (const { id, day } of days) {
    await manager.query('UPDATE project_day SET salt = $3 WHERE project_id = $1 AND day = $2', [
      id,
      day,
      randomBytes(32),
    ]);
  }
}
