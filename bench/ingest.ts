// How many events a second one server process commits, from 64 connections.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { generateTraffic } from '../src/demo/traffic/generate-traffic.js';
import { TestServer } from '../test/support/server.js';

const CONNECTIONS = 64;
const SECONDS = Number(process.env.BENCH_SECONDS ?? 10);
const WARM_UP_REQUESTS = 10_000;
const DISTINCT_EVENTS = 200_000;

const RUNS = [
  { perRequest: 1, pages: 500, target: '11,000 a second, p99 under 25 ms' },
  { perRequest: 10, pages: 500, target: '38,000 a second' },
  { perRequest: 10, pages: 50_000 },
];

/** Requests as bytes, made beforehand, because the load shares its cores with the server. */
function prepareRequests(projectId: string, perRequest: number, pages: number) {
  const range = { from: new Date('2027-03-01T00:00:00Z'), to: new Date('2027-03-02T00:00:00Z') };
  const requests = [];
  let events = [];
  for (const sent of generateTraffic({
    projectId,
    ...range,
    eventsPerDay: DISTINCT_EVENTS,
    pages,
    eventsPerRequest: 1,
  })) {
    if (events.push(...sent.body.events) < perRequest) continue;
    const body = JSON.stringify({ projectId, events });
    const head = [
      'POST /api/events HTTP/1.1',
      'Host: localhost',
      'Origin: https://shop.example',
      'Content-Type: text/plain;charset=UTF-8',
      `Content-Length: ${Buffer.byteLength(body)}`,
      `User-Agent: ${sent.userAgent}`,
      `Accept-Language: ${sent.acceptLanguage}`,
      `X-Forwarded-For: ${sent.address}`,
    ];
    requests.push(Buffer.from(`${head.join('\r\n')}\r\n\r\n${body}`));
    events = [];
  }
  return requests;
}

/** Each connection waits for its last answer, so that every acknowledged event is known. */
async function drive(url: string, nextRequest: () => Buffer | false) {
  const started = performance.now();
  const latencies = [];
  let accepted = 0;

  async function keepSending() {
    const socket = connect(Number(new URL(url).port), '127.0.0.1').setNoDelay();
    let answer = '';
    let sentAt;
    const send = () => {
      sentAt = performance.now();
      const request = nextRequest();
      if (request) socket.write(request);
      else socket.end();
    };
    socket.on('data', (chunk) => {
      answer += chunk.latin1Slice();
      if (answer.length > 12 && !answer.startsWith('HTTP/1.1 202')) return socket.destroy(new Error(answer));
      if (!answer.endsWith('}}')) return;
      latencies.push(performance.now() - sentAt);
      accepted += Number(/"accepted":(\d+)/.exec(answer)[1]);
      answer = '';
      send();
    });
    send();
    await once(socket, 'close');
  }

  await Promise.all(Array.from({ length: CONNECTIONS }, keepSending));
  const p99 = Float64Array.from(latencies).sort()[Math.floor(latencies.length * 0.99)];
  return { accepted, p99, seconds: (performance.now() - started) / 1000 };
}

/** Sends the requests in turn: some to warm up with, and then for a fixed time. */
async function measure(url: string, usage: () => Promise<{ cpuMicroseconds: number; mebibytes: number }>, requests) {
  let sent = 0;
  const warmUp = await drive(url, () => sent < WARM_UP_REQUESTS && requests[sent++ % requests.length]);
  const before = await usage();
  const end = performance.now() + SECONDS * 1000;
  const run = await drive(url, () => performance.now() < end && requests[sent++ % requests.length]);
  const after = await usage();

  const rate = Math.round(run.accepted / run.seconds).toLocaleString('en');
  const cpu = (after.cpuMicroseconds - before.cpuMicroseconds) / run.accepted;
  const figure = `${rate} events a second, p99 ${run.p99.toFixed(0)} ms, ${cpu.toFixed(1)} µs of Node's CPU an event`;
  return { sent, acknowledged: warmUp.accepted + run.accepted, figure, mebibytes: after.mebibytes };
}

/** Only on PostgreSQL: nothing else can reach the embedded database. */
async function startCeiling(server: TestServer) {
  if (!server.database.env.DATABASE_URL) return undefined;
  const child = fork('bench/bare-ingest.js', { env: server.database.env, execArgv: [] });
  const answer = async () => (await once(child, 'message'))[0];
  return { url: await answer(), usage: () => (child.send('usage'), answer()), stop: () => child.kill() };
}

export default async function measureIngest() {
  const server = await new TestServer().start();
  const usage = () => server.call('../bench/server-usage', 'usage');
  const ceiling = await startCeiling(server);
  try {
    const idle = (await usage()).mebibytes;
    let busy = 0;
    const rows = [];
    for (const { perRequest, pages, target } of RUNS) {
      const { id } = await server.createProject({ domains: ['shop.example'] });
      const requests = prepareRequests(id, perRequest, pages);
      const { sent, acknowledged, figure, mebibytes } = await measure(server.url, usage, requests);
      const [{ stored }] = await server.sql('SELECT count(*)::int AS stored FROM open_event WHERE project_id = $1', [
        id,
      ]);
      if (acknowledged !== sent * perRequest || stored !== acknowledged) {
        throw new Error(`Of ${sent * perRequest} events, ${acknowledged} were acknowledged and ${stored} stored`);
      }
      busy = Math.max(busy, mebibytes);
      rows.push({ measure: `ingest, ${perRequest} a request, ${pages.toLocaleString('en')} pages`, figure, target });
      if (ceiling && target) {
        const bare = await measure(ceiling.url, ceiling.usage, requests);
        rows.push({ measure: 'the same into a bare node:http group commit', figure: bare.figure });
      }
    }
    return [
      ...rows,
      { measure: 'server memory, idle', figure: `${idle.toFixed(0)} MiB`, target: 'under 150 MiB' },
      { measure: 'server memory, under ingest', figure: `${busy.toFixed(0)} MiB`, target: 'under 300 MiB' },
    ];
  } finally {
    ceiling?.stop();
    await server.stop();
  }
}
