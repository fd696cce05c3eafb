import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { importFiles } from '../imports/exports.js';
import { ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import { TestServer, useServer } from '../support/server.js';
import { Writer } from '../support/setup.js';
import {
  createEmptyDatabase,
  createEmptyFolder,
  onCitus,
  onPostgres,
  type TestDatabase,
} from '../support/test-database.js';
import { succeed, tallyback, useFolder } from './command.js';
import { expectUndoable, makeHistory, readReports, TODAY, visit } from './history.js';

const source = useServer();
const path = useFolder();
const cleanUps = [];
let history, reports, rows, backup;

afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

async function emptyDatabase(create = createEmptyDatabase) {
  const database = await create();
  cleanUps.push(database.drop);
  return database;
}

async function serve(database: TestDatabase) {
  const server = new TestServer({ database, now: TODAY });
  cleanUps.push(() => server.stop());
  return server.start();
}

/** Every row of every table, but for what signing in changes. */
async function allRows(server: TestServer) {
  const tables = await server.sql(
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT IN ('session', 'throttle', 'secret')`,
  );
  const rows = {};
  for (const { tablename } of tables) {
    const found = await server.sql(`SELECT to_jsonb(t) - 'salt' AS row FROM ${tablename} t`);
    rows[tablename] = found.map(({ row }) => JSON.stringify(row, inUtc)).sort();
  }
  return rows;
}
const inUtc = (_, value) => (/^\d{4}-.*T.*[+-]\d\d:\d\d$/.test(value) ? new Date(value) : value);

async function expectSame(database: TestDatabase) {
  const server = await serve(database);
  expect(await allRows(server)).toEqual(rows);
  expect(await readReports(server, history)).toEqual(reports);
  return server;
}

const linesOf = (file: Buffer) => gunzipSync(file).toString().trimEnd().split('\n');
const edited = (edit: (lines: string[]) => string[]) => gzipSync(`${edit(linesOf(backup)).join('\n')}\n`);

beforeAll(async () => {
  history = await makeHistory(source);
  const owner = source.admin.in(history.project);
  const imported = await importFiles(owner, {
    'visitors.csv': 'date,visitors,pageviews,bounces,visits,visit_duration\n2027-02-01,5,9,1,6,60\n',
  });
  expect(imported).toMatchObject({ status: 'done', days: 1 });
  await ok(owner.post('/share-links', { name: 'Public' }));
  await source.sql(`UPDATE project SET name = E'Lines\\n\\r\\u2028and \\\\u0000'`);
  await source.anonymous.post('/api/auth/login', { email: 'typo@example.com', password: 'wrong password' }).expect(401);
  reports = await readReports(source, history);
  rows = await allRows(source);
  await succeed(source.database, ['backup', path('backup')]);
  backup = readFileSync(path('backup'));
});

test('a backup is private, holds no salt or hashed address, and leaves nothing behind', async () => {
  expect(statSync(path('backup')).mode & 0o777).toBe(0o600);
  const secrets = await source.sql(`
    SELECT encode(salt, 'hex') AS value FROM project_day WHERE salt IS NOT NULL
    UNION ALL SELECT value FROM secret WHERE name = 'throttle' UNION ALL SELECT encode(key, 'hex') FROM throttle`);
  expect(secrets.length).toBeGreaterThan(2);
  for (const { value } of secrets) expect(linesOf(backup).join()).not.toContain(value);
  expect(readdirSync(path())).toEqual(['backup']);
  if (!onPostgres) expect(readdirSync(source.database.env.DATA_DIR!).sort()).toEqual(['lock', 'postgres']);
});

test('a faulty backup restores nothing, and a whole one then restores everything', async () => {
  const target = await emptyDatabase();
  const flipped = Buffer.from(backup);
  flipped[flipped.length - 6] ^= 1;
  const withHeader = (fields: object) =>
    edited(([header, ...rest]) => [JSON.stringify({ ...JSON.parse(header), ...fields }), ...rest]);
  const lastRow = linesOf(backup).findLastIndex((line) => line.startsWith('['));
  const faulty = [
    [Buffer.from('date,visitors\n'), 'not a file that "tallyback backup" wrote'],
    [flipped, 'damaged'],
    [backup.subarray(0, -200), 'cut off'],
    [edited((lines) => lines.toSpliced(lastRow, 1)), 'should have'],
    [edited((lines) => lines.with(lastRow, '["nonsense"]')), 'refuses a row'],
    [withHeader({ migrations: ['Future9999999999999'] }), 'from a newer Tallyback'],
  ] as const;
  // Opening the embedded database takes seconds, and the second case shows that it rolls back too.
  for (const [file, reason] of faulty.slice(0, onPostgres ? undefined : 2)) {
    const { status, stderr } = await tallyback(target, ['restore', '-'], file);
    expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
    expect(stderr).not.toMatch(/\n\s+at /);
  }

  await succeed(target, ['restore', path('backup')]);
  const server = await expectSame(target);
  await expectUndoable(server, history);

  // Under the new salt, someone who was there earlier today is a fifth visitor.
  await visit(server, history.project, 1);
  const report = await ok(server.admin.in(history.project).get(`/funnels/${history.funnel.id}/report?period=today`));
  expect(report.steps[0].visitors).toBe(5);

  await server.halt();
  expect((await tallyback(target, ['restore', path('backup')])).stderr).toContain('not empty');
}, 300_000);

(onPostgres ? test : test.skip)(
  'it moves from PostgreSQL to the embedded database and back',
  async () => {
    const embedded = await emptyDatabase(createEmptyFolder);
    await succeed(embedded, ['restore', '-'], backup);
    const server = await expectSame(embedded);

    const postgres = await emptyDatabase();
    await succeed(postgres, ['restore', '-'], await succeed(embedded, ['backup', '-']));
    await expectUndoable(await expectSame(postgres), history);
    await expectUndoable(server, history);
  },
  300_000,
);

test('a backup under load is of one moment', async () => {
  const project = await source.createProject();
  const run = await new Writer(source.admin.in(project)).startRun();
  let [acknowledged, running] = [0, true];
  const write = async () => {
    await ok(run.api.post('/annotations', { day: '2027-03-03', text: `Load ${acknowledged}` }));
    await postEvents(browserAt(source.anonymous), project, [view('/load')]).expect(202);
    acknowledged++;
  };
  await write();
  const load = (async () => {
    while (running && acknowledged < 400) await write().then(() => new Promise((done) => setTimeout(done, 20)));
  })();
  const lines = linesOf(await succeed(source.database, ['backup', '-']).finally(() => (running = false)));
  await load;

  const counts = {};
  let table;
  for (const line of lines) {
    table = JSON.parse(line).table ?? table;
    if (/Load \d|"\/load"/.test(line)) counts[table] = (counts[table] ?? 0) + 1;
  }
  expect(counts.annotation).toBeGreaterThan(1);
  expect(counts.setup_change).toBe(counts.annotation);
  // On Citus the events are on another machine, which has a moment of its own.
  if (!onCitus) expect([0, 1]).toContain(counts.annotation - counts.open_event);
});

(onPostgres ? test.skip : test)('the server deletes a copy whose command was killed', async () => {
  const copy = `${source.database.env.DATA_DIR}/copy-${randomUUID()}`;
  mkdirSync(`${copy}/postgres`, { recursive: true });
  await source.runJobs();
  expect(existsSync(copy)).toBe(false);
});

test('it overwrites no file, and backs up no database that is not there', async () => {
  writeFileSync(path('taken'), 'mine');
  const answers = await Promise.all([
    tallyback(source.database, ['backup', path('taken')]),
    tallyback({ env: { DATA_DIR: path('typo') } }, ['backup', path('new')]),
    tallyback({ env: { DATA_DIR: path('typo') } }, ['restore', path('absent')]),
  ]);
  expect(answers).toMatchObject(
    ['exists already', 'no Tallyback database', 'Nothing was restored: ENOENT'].map((reason) => ({
      status: 1,
      stderr: expect.stringContaining(reason),
    })),
  );
  expect(readFileSync(path('taken'), 'utf8')).toBe('mine');
  expect([path('typo'), path('new')].filter(existsSync)).toEqual([]);
});
