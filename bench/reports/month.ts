import type { TestServer } from '../../test/support/server.js';
import { fillHistory } from '../support/history.js';
import { ms, number } from '../support/rows.js';
import { createShop } from '../support/servers.js';
import { MONTH } from '../support/sizes.js';
import { geometricMean } from '../support/timing.js';
import type { Shape } from '../traffic/day.js';
import { Tally } from '../traffic/tally.js';
import type { Times } from './six-reports.js';

/** With indexes. An empty table is left out: it is the room of open days, which the next day uses again. */
async function bytesKept(server: TestServer): Promise<number> {
  let bytes = 0;
  const tables = await server.sql(`
    SELECT oid::regclass::text AS name, pg_total_relation_size(oid)::float8 AS size
    FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace`);
  for (const { name, size } of tables) if ((await server.sql(`SELECT FROM ${name} LIMIT 1`)).length > 0) bytes += size;
  return bytes;
}

/** Lets happen now what would in the next minutes: the server's jobs and, on PostgreSQL, autovacuum and a checkpoint. */
export async function settle(server: TestServer) {
  await server.runJobs();
  if (server.database.env.DATABASE_URL) for (const sql of ['VACUUM ANALYZE', 'CHECKPOINT']) await server.sql(sql);
}

/** A new project with 30 closed days. */
export async function shopWithMonth(server: TestServer, shape: Shape) {
  const shop = await createShop(server);
  const tally = new Tally();
  const bytesBefore = await bytesKept(server);
  const stored = await fillHistory(server, shop.id, shape, MONTH, tally.add);
  await settle(server);
  const bytes = (await bytesKept(server)) - bytesBefore;
  const shared = MONTH * shape.eventsPerDay;
  return {
    shop,
    question: { days: [0, MONTH - 1] as [number, number], tally },
    size: `${number(shared)} events and ${number(stored - shared)} clicks`,
    bytesPerEvent: bytes / stored,
    disk: `${number(bytes / stored)} bytes an event (${number(bytes / shared)} if clicks are not counted as events)`,
  };
}

/** How many times as long each report of `slow` takes, of those that both have. */
export function compare(slow: Times, fast: Times) {
  const names = Object.keys(fast).filter((name) => name in slow);
  const ratios = names.map((name) => slow[name] / fast[name]);
  return { mean: geometricMean(ratios), least: Math.min(...ratios), most: Math.max(...ratios) };
}

export const listTimes = (times: Times, theirs?: Times) =>
  Object.entries(times)
    .map(([name, time]) => `${name} ${ms(time)}${theirs ? ` (${number(theirs[name] / time)}×)` : ''}`)
    .join(', ');
