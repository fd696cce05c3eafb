import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import type { TestDatabase } from '../support/test-database.js';

/** Runs the built command to its end. */
export async function tallyback(database: Pick<TestDatabase, 'env'>, args: string[], input?: Buffer) {
  const child = spawn(process.execPath, ['dist/main.js', ...args], { env: database.env });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

/** The output of a command that must succeed. */
export async function succeed(...call: Parameters<typeof tallyback>) {
  const { status, stdout, stderr } = await tallyback(...call);
  if (status !== 0) throw new Error(`tallyback ${call[1].join(' ')} failed:\n${stderr}`);
  return stdout;
}

/** Paths in a folder that goes when the file's tests end. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tallyback-test-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name = '') => join(folder, name);
}
