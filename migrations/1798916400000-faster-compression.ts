import type { MigrationInterface, QueryRunner } from 'typeorm';

const compressWith = (method: string): string =>
  `ALTER TABLE day_total ${['millis', 'host'].map((column) => `ALTER ${column} SET COMPRESSION ${method}`).join(', ')}`;

// pglz spends as long on durations as on all other columns together. LZ4 takes a twentieth of that time for a fifth more
// room, and packs hosts tighter. The other columns would grow by half or more. Stored rows stay as they are.
export class FasterCompression1798916400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    const builtWithLz4 = (await runner.query(
      `SELECT FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)`,
    )) as unknown[];
    if (builtWithLz4.length > 0) await runner.query(compressWith('lz4'));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(compressWith('default'));
  }
}
