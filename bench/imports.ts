// How long 5,000,000 of Umami's rows take from the upload to the reports, and the server's memory meanwhile.
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { ok } from '../test/support/api.js';
import { TestServer } from '../test/support/server.js';
import { umamiExport } from './umami-export.js';

const ROWS = Number(process.env.BENCH_ROWS ?? 5_000_000);
const TARGET = { seconds: 120, mebibytes: 300 };

async function timeImport(server: TestServer, file: string, dryRun: boolean) {
  const api = server.admin.in(await server.createProject({ domains: ['shop.example'] }));
  const usage = () => server.call('../bench/server-usage', 'usage');
  const [started, before] = [performance.now(), await usage()];
  let state = await ok(api.request('post', '/imports').query({ dryRun }).attach('file', file));
  const uploaded = performance.now();
  let now = before;
  let mebibytes = 0;
  while (state.status === 'running') {
    await setTimeout(250);
    [state, now] = [await ok(api.get(`/imports/${state.id}`)), await usage()];
    mebibytes = Math.max(mebibytes, now.mebibytes);
  }
  const [seconds, upload] = [performance.now(), uploaded].map((time) => Math.ceil((time - started) / 1000));
  const cpu = ((now.cpuMicroseconds - before.cpuMicroseconds) / 1e6).toFixed(0);
  const figure = `${seconds} s (upload ${upload} s), ${cpu} s of Node's CPU, ${mebibytes.toFixed(0)} MiB`;

  if (state.error) throw new Error(state.error);
  const question = { from: state.from, to: state.to, metrics: ['visitors', 'pageviews', 'events'] };
  const totals = dryRun ? state.totals : (await ok(api.post('/query', question))).rows[0];
  if (totals.pageviews + totals.events !== ROWS || totals.visitors !== state.totals.visitors) {
    throw new Error(`${ROWS} rows became ${JSON.stringify(totals)}`);
  }
  return { figure, days: state.days, met: seconds <= TARGET.seconds && mebibytes < TARGET.mebibytes };
}

export default async function measureImports() {
  const folder = await mkdtemp(join(tmpdir(), 'tallyback-bench-'));
  const server = await new TestServer().start();
  try {
    const file = join(folder, 'website_event.csv');
    await pipeline(umamiExport(ROWS), createWriteStream(file));
    const size = `${((await stat(file)).size / 2 ** 20).toFixed(0)} MiB`;
    const rows = [];
    for (const [name, dryRun] of Object.entries({ preview: true, import: false })) {
      const { figure, days, met } = await timeImport(server, file, dryRun);
      const measure = `${name} of ${ROWS.toLocaleString('en')} of Umami's rows (${size}, ${days} days)`;
      rows.push({ measure, figure, target: `under ${TARGET.seconds} s and ${TARGET.mebibytes} MiB`, met });
    }
    return rows;
  } finally {
    await server.stop();
    await rm(folder, { recursive: true });
  }
}
