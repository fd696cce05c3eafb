// How long 5,000,000 of Umami's rows take from the upload to the reports, and the server's memory meanwhile.
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { generateTraffic } from '../src/demo/traffic/generate-traffic.js';
import { umamiCsv, umamiLine, uuidOf } from '../test/imports/exports.js';
import { ok } from '../test/support/api.js';
import { TestServer } from '../test/support/server.js';

const ROWS = Number(process.env.BENCH_ROWS ?? 5_000_000);
const ROWS_A_DAY = 50_000;
const FIRST_DAY = Date.UTC(2024, 0, 1);
const DAY = 86_400_000;
const DEVICES = [
  { browser: 'chrome', os: 'Windows 10', device: 'laptop' },
  { browser: 'ios', os: 'iOS', device: 'mobile' },
  { browser: 'chrome', os: 'Android OS', device: 'mobile' },
  { browser: 'firefox', os: 'Linux', device: 'desktop' },
  { browser: 'safari', os: 'Mac OS', device: 'laptop' },
];
const COUNTRIES = 'US DE GB FR IN US NL CA BR US ES JP SE'.split(' ');

/** One day of the demo shop's page views and custom events, with every column of Umami Cloud's export. */
function oneDay() {
  const range = { from: new Date(FIRST_DAY), to: new Date(FIRST_DAY + DAY) };
  const visitors = new Map();
  const rows = [];
  for (const sent of generateTraffic({ projectId: '', ...range, eventsPerDay: 2 * ROWS_A_DAY, eventsPerRequest: 1 })) {
    const [{ type, url, referrer, name }] = sent.body.events;
    if (type !== 'pageview' && type !== 'custom') continue;
    if (!visitors.has(sent.address)) visitors.set(sent.address, visitors.size);
    const visitor = visitors.get(sent.address);
    const page = new URL(url);
    const row = {
      ...DEVICES[visitor % DEVICES.length],
      country: COUNTRIES[visitor % COUNTRIES.length],
      session_id: uuidOf(visitor),
      visit_id: uuidOf(visitor),
      event_id: uuidOf(rows.length),
      hostname: page.hostname,
      url_path: page.pathname,
      url_query: page.search.slice(1),
      referrer_domain: referrer && new URL(referrer).hostname,
      event_type: type === 'custom' ? 2 : 1,
      event_name: name,
      created_at: sent.at.toISOString().slice(0, 19).replace('T', ' '),
    };
    if (rows.push(umamiLine(row)) === ROWS_A_DAY) break;
  }
  return rows;
}

function* exportText() {
  yield umamiCsv([]);
  const rows = oneDay();
  for (let written = 0, day = FIRST_DAY; written < ROWS; written += rows.length, day += DAY) {
    const text = rows.slice(0, ROWS - written).join('');
    yield text.replaceAll('"2024-01-01 ', `"${new Date(day).toISOString().slice(0, 10)} `);
  }
}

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
  const seconds = (from: number, to = performance.now()) => `${((to - from) / 1000).toFixed(0)} s`;
  const cpu = ((now.cpuMicroseconds - before.cpuMicroseconds) / 1e6).toFixed(0);
  const figure = `${seconds(started)} (upload ${seconds(started, uploaded)}), ${cpu} s of Node's CPU, ${mebibytes.toFixed(0)} MiB`;

  if (state.error) throw new Error(state.error);
  const question = { from: state.from, to: state.to, metrics: ['visitors', 'pageviews', 'events'] };
  const totals = dryRun ? state.totals : (await ok(api.post('/query', question))).rows[0];
  if (totals.pageviews + totals.events !== ROWS || totals.visitors !== state.totals.visitors) {
    throw new Error(`${ROWS} rows became ${JSON.stringify(totals)}`);
  }
  return { figure, days: state.days };
}

export default async function measureImports() {
  const folder = await mkdtemp(join(tmpdir(), 'tallyback-bench-'));
  const server = await new TestServer().start();
  try {
    const file = join(folder, 'website_event.csv');
    await pipeline(exportText(), createWriteStream(file));
    const size = `${((await stat(file)).size / 2 ** 20).toFixed(0)} MiB`;
    const rows = [];
    for (const [name, dryRun] of Object.entries({ preview: true, import: false })) {
      const { figure, days } = await timeImport(server, file, dryRun);
      const measure = `${name} of ${ROWS.toLocaleString('en')} of Umami's rows (${size}, ${days} days)`;
      rows.push({ measure, figure, target: 'under 120 s and 300 MiB' });
    }
    return rows;
  } finally {
    await server.stop();
    await rm(folder, { recursive: true });
  }
}
