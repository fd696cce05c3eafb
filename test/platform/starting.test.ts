import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { ok } from '../support/api.js';
import { freePort, TestServer } from '../support/server.js';
import { createDatabase, onPostgres } from '../support/test-database.js';

/** Starts the real entry point from another folder, for starts that must fail. */
async function refusedStart(env: Record<string, string | undefined>) {
  const options = { env, cwd: tmpdir(), timeout: 60_000 };
  const { code, stderr } = await promisify(execFile)(process.execPath, [resolve('dist/main.js')], options).catch(
    (error) => error,
  );
  expect(code).toBe(1);
  return stderr;
}

test('bad settings stop the start, named without their values', async () => {
  const message = await refusedStart({
    PORT: 'eighty',
    DATABASE_URL: 'mysql://user:secret@host',
    ADMIN_PASSWORD: 'secret',
  });
  for (const name of ['PORT', 'DATABASE_URL', 'ADMIN_EMAIL', 'ADMIN_PASSWORD'])
    expect(message).toContain(`${name} must`);
  expect(message).not.toMatch(/secret|eighty|\bat .*\.js/);
});

describe('with a stored project', () => {
  const server = new TestServer();
  let project;
  beforeAll(async () => (project = await (await server.start()).createProject()));
  afterAll(() => server.stop());
  const startSecond = async () => refusedStart({ ...server.database.env, PORT: String(await freePort()) });

  (onPostgres ? test.skip : test)('a second process is refused the embedded database', async () => {
    expect(await startSecond()).toContain('Another Tallyback is using');
    await server.anonymous.get('/api/health').expect(200);
  });

  test.each(['SIGTERM', 'SIGKILL'] as const)('it is there after %s', async (signal) => {
    await server.halt(signal);
    await server.start();
    expect((await ok(server.admin.get('/api/projects'))).items).toEqual([project]);
  });

  test('commits are flushed to disk', async () => {
    expect(
      await server.sql(`SELECT current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS commit`),
    ).toEqual([{ fsync: 'on', commit: 'on' }]);
  });

  test('a database from a newer version is refused', async () => {
    await server.sql(`INSERT INTO migration (timestamp, name) VALUES (9999999999999, 'Future9999999999999')`);
    await server.halt();
    expect(await startSecond()).toContain('from a newer Tallyback');
  });
});

(onPostgres ? test : test.skip)('replicas that start together migrate once', async () => {
  const database = await createDatabase();
  const replicas = await Promise.all([1, 2, 3].map(() => new TestServer({ database }).start()));
  const repeated = await replicas[0].sql('SELECT name FROM migration GROUP BY name HAVING count(*) > 1');
  const people = await replicas[0].sql('SELECT FROM person');
  await Promise.all(replicas.map((replica) => replica.stop()));
  await database.drop();
  expect([repeated, people.length]).toEqual([[], 1]);
});
