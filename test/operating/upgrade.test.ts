import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { ok } from '../support/api.js';
import { TestServer } from '../support/server.js';
import { Writer } from '../support/setup.js';
import { createEmptyDatabase } from '../support/test-database.js';
import { succeed } from './command.js';
import { expectUndoable, TODAY } from './history.js';

const STORED = 'test/operating/stored';
const versions = readdirSync(STORED).flatMap((file) => file.match(/.*(?=\.backup$)/) ?? []);
const historyOf = (version: string) => JSON.parse(readFileSync(`${STORED}/${version}.json`, 'utf8'));

async function withRestored(backup: Buffer, check: (server: TestServer) => Promise<void>) {
  const database = await createEmptyDatabase();
  const server = new TestServer({ database, now: TODAY });
  try {
    await succeed(database, ['restore', '-'], backup);
    await check(await server.start());
  } finally {
    await server.stop();
    await database.drop();
  }
}

test.each(versions)('the runs in a database of version %s can be undone and redone', (version) =>
  withRestored(readFileSync(`${STORED}/${version}.backup`), async (server) => {
    const history = historyOf(version);
    await expectUndoable(server, history);

    const person = new Writer(server.admin.in(history.project));
    const { items } = await ok(person.api.get('/setup-runs'));
    const { report } = await person.run(items.find(({ label }) => label === 'Undone'));
    expect((await person.redo(report)).entries).toMatchObject([{ name: 'Short-lived', outcome: 'restored' }]);
  }),
);

test('a backup from an older schema is loaded into that schema, and migrated on', () => {
  const firstTables = /^(person|session|one_time_link|secret|throttle|connection|oauth_record|project|member)$/;
  const lines = gunzipSync(readFileSync(`${STORED}/0.1.0.backup`))
    .toString()
    .trimEnd()
    .split('\n');
  const [header, ...rest] = lines.slice(0, -1).map((line) => JSON.parse(line));
  let table;
  const kept = rest.filter((line) => firstTables.test((table = line.table ?? table)));
  const older = [
    { ...header, migrations: header.migrations.slice(0, 1) },
    ...kept,
    { rows: kept.filter(Array.isArray).length, sequences: {} },
  ];

  return withRestored(gzipSync(older.map((line) => `${JSON.stringify(line)}\n`).join('')), async (server) => {
    const run = await new Writer(server.admin.in(historyOf('0.1.0').project)).startRun();
    await run.rule();
    expect((await run.run(run)).changeCount).toBe(1);
  });
});
