import pg from 'pg';
import { TABLES_BY_PROJECT } from '../../src/citus/distribute-tables.js';
import { ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import { freePort, TestServer } from '../support/server.js';
import { administer, citusWorkers, createEmptyDatabase, onCitus, onPostgres } from '../support/test-database.js';
import { succeed, tallyback } from './command.js';
import { makeHistory, readReports } from './history.js';

jest.setTimeout(300_000);

async function refusal(env: object, ...args: string[]) {
  const { status, stderr } = await tallyback({ env }, ['distribute', ...args]);
  expect(status).toBe(1);
  expect(stderr).not.toMatch(/\n\s+at /);
  return stderr;
}

(onPostgres ? describe : describe.skip)('tallyback distribute', () => {
  let database, url: string;
  beforeAll(async () => (url = (database = await createEmptyDatabase({ joined: false })).env.DATABASE_URL));
  afterAll(() => database.drop());
  const names = async (oids: string) =>
    (await administer(url, `SELECT oid::regclass::text FROM (${oids}) t (oid) ORDER BY 1`)).map(({ oid }) => oid);

  test('says what is missing', async () => {
    expect(await refusal({})).toContain('embedded database cannot');
    expect(await refusal(database.env, '--worker', 'postgres://worker')).toContain('host:port');
    expect(await refusal(database.env)).toContain(onCitus ? 'no workers' : 'does not run Citus');
    if (onCitus)
      expect(await refusal(database.env, '--worker', `127.0.0.1:${await freePort()}`)).toContain('Cannot add');
  });

  test('finds the tables of events and totals, and Citus could take each of them', async () => {
    expect(await names(TABLES_BY_PROJECT)).toEqual(expect.arrayContaining(['day_total', 'open_event', 'project_day']));
    const unfit = await names(`
      SELECT indrelid FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attname = 'project_id'
      WHERE indisunique AND attnum <> ALL(indkey) AND indrelid IN (${TABLES_BY_PROJECT})
      UNION SELECT tgrelid FROM pg_trigger WHERE tgrelid IN (${TABLES_BY_PROJECT})`);
    expect(unfit).toEqual([]);
  });

  (onCitus ? describe : describe.skip)('on Citus', () => {
    let server: TestServer, history;
    const distribute = async () =>
      String(await succeed(database, ['distribute', ...citusWorkers.flatMap((worker) => ['--worker', worker])]));
    const distributed = () => names('SELECT logicalrelid::oid FROM pg_dist_partition');
    beforeAll(async () => (history = await makeHistory((server = await new TestServer({ database }).start()))));
    afterAll(() => server.stop());

    test('moves all rows to the workers, changes no report, and may be repeated', async () => {
      const reports = await readReports(server, history);
      await server.halt();
      expect(await distribute()).toContain('open_event');
      expect(await distribute()).toContain('distributed already');
      expect(await distributed()).toEqual(await names(TABLES_BY_PROJECT));
      expect(
        await names('SELECT logicalrelid::oid FROM pg_dist_partition WHERE pg_relation_size(logicalrelid) > 0'),
      ).toEqual([]);
      await server.start();
      expect(await readReports(server, history)).toEqual(reports);
    });

    test('stores the events of many projects at once', async () => {
      const projects = await Promise.all(Array.from({ length: 8 }, () => server.createProject()));
      const posts = [...projects, ...projects].map((project) =>
        postEvents(browserAt(server.anonymous), project, [view()]),
      );
      await Promise.all(posts.map(ok));
      for (const project of projects) {
        const { rows } = await ok(server.admin.in(project).post('/query', { metrics: ['pageviews'] }));
        expect(rows).toEqual([{ pageviews: 2 }]);
      }
    });

    test("a report has its settings on the worker, and a worker's slow answer is waited for", async () => {
      expect(await server.call('../test/operating/in-server', 'workerSettings', history.project)).toEqual([
        'off',
        'repeatable read',
      ]);
      await server.sql('SELECT pg_sleep(6) FROM project_day WHERE project_id = $1 LIMIT 1', [history.project.id]);
      expect(server.output).not.toContain('given up');
    });

    test('a later migration changes distributed tables, and its new table joins the others', async () => {
      const client = new pg.Client(url);
      await client.connect();
      try {
        for (const statement of [
          'BEGIN',
          'ALTER TABLE open_event ADD later text',
          'UPDATE open_event SET later = path',
          'CREATE INDEX later ON open_event (project_id, later)',
          'ALTER TABLE project ADD later text; CREATE TABLE later_total (project_id uuid, day date)',
          `CREATE FUNCTION later() RETURNS int LANGUAGE sql AS 'SELECT 1'`,
          'COMMIT',
        ])
          await client.query(statement);
      } finally {
        await client.end();
      }
      expect(await distribute()).toContain('Distributed later_total.');
      expect(await administer(url, 'SELECT DISTINCT colocationid FROM pg_dist_partition')).toHaveLength(1);
    });
  });
});
