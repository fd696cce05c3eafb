// How many events a second one server process commits from 64 connections, and its memory before and meanwhile.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { TestServer } from '../test/support/server.js';
import { describeLoad, lasting, measureLoad } from './load/measure-load.js';
import { loadProduct } from './load/product-load.js';
import type { Endpoint } from './load/requests.js';
import { number, type Row } from './support/rows.js';
import { createShop, onServer } from './support/servers.js';
import { SECONDS } from './support/sizes.js';
import { usageOf } from './support/usage.js';
import { isUmamiRunning, UMAMI, umamisIngest } from './umami/figures.js';

const TARGETS = [
  { perRequest: 1, times: 25, p99Under: 25 },
  { perRequest: 10, times: 60, p99Under: undefined },
] as const;

async function loadCeiling(server: TestServer, endpoint: Endpoint, perRequest: number) {
  const child = fork('bench/load/bare-server.js', { env: server.database.env, execArgv: [] });
  try {
    const [url] = await once(child, 'message');
    const countStored = async () => (await server.sql('SELECT count(*)::int FROM bare_event'))[0].count;
    return await measureLoad({ ...endpoint, url, countStored }, perRequest, async () => lasting(SECONDS / 2));
  } finally {
    child.kill();
    // Or autovacuum would read it during the next load.
    await server.sql('DROP TABLE IF EXISTS bare_event');
  }
}

const memoryRow = (when: string, mebibytes: number, under: number): Row => ({
  measure: `server memory, ${when}`,
  figure: `${number(mebibytes)} MiB`,
  target: `under ${under} MiB`,
  met: mebibytes < under,
});

async function* measureIngest(server: TestServer): AsyncIterable<Row> {
  // Umami goes first, while the server idles and the database has nothing of ours to write out.
  await Promise.all([setTimeout(SECONDS * 1000), umamisIngest(1).then(() => umamisIngest(10))]);
  const cached = isUmamiRunning && (await umamisIngest(1, true));
  yield memoryRow('idle', (await usageOf(server)).mebibytes, 150);

  let mostMebibytes = 0;
  for (const { perRequest, times, p99Under } of TARGETS) {
    const theirs = await umamisIngest(perRequest);
    const ours = await loadProduct(server, [(await createShop(server)).id], perRequest);
    mostMebibytes = Math.max(mostMebibytes, ours.mebibytes);
    const ratio = ours.perSecond / theirs.perSecond;
    yield {
      measure: `ingest, ${perRequest} a request`,
      figure: `${number(ratio)} times ${UMAMI}: ${ours.figure}`,
      target: `${times} times Umami${p99Under ? `, p99 under ${p99Under} ms` : ''}`,
      met: ratio >= times && ours.p99 < (p99Under ?? Infinity),
    };
    yield { measure: `… ${UMAMI}`, figure: describeLoad(theirs) };
    if (cached && perRequest === 1)
      yield { measure: "… Umami, with its tracker's token", figure: describeLoad(cached) };
    if (!server.database.env.DATABASE_URL) continue;
    const ceiling = await loadCeiling(server, ours.endpoint, perRequest);
    yield { measure: '… a bare node:http group commit', figure: describeLoad(ceiling) };
  }
  yield memoryRow('at most under ingest', mostMebibytes, 300);
}

export default () => onServer(measureIngest);
