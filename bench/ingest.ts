// How many events a second one server process commits, from 64 connections.
import { once } from 'node:events';
import { connect } from 'node:net';
import { generateTraffic } from '../src/demo/traffic/generate-traffic.js';
import { TestServer } from '../test/support/server.js';

const CONNECTIONS = 64;
const SECONDS = Number(process.env.BENCH_SECONDS ?? 10);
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
async function drive(url: string, nextRequest: () => Buffer, seconds: number) {
  const started = performance.now();
  const latencies = [];
  let accepted = 0;

  async function keepSending() {
    const socket = connect(Number(new URL(url).port), '127.0.0.1').setNoDelay();
    let answer = '';
    let sentAt;
    const send = () => {
      sentAt = performance.now();
      if (sentAt - started < seconds * 1000) socket.write(nextRequest());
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
  return { accepted, requests: latencies.length, p99, seconds: (performance.now() - started) / 1000 };
}

const usageOf = (server: TestServer) => server.call('../bench/server-usage', 'usage');

async function measure(server: TestServer, { perRequest, pages, target }: (typeof RUNS)[number]) {
  const project = await server.createProject({ domains: ['shop.example'] });
  const requests = prepareRequests(project.id, perRequest, pages);
  let position = 0;
  const nextRequest = () => requests[position++ % requests.length];

  const warmUp = await drive(server.url, nextRequest, 2);
  const before = await usageOf(server);
  const run = await drive(server.url, nextRequest, SECONDS);
  const after = await usageOf(server);

  const [{ stored }] = await server.sql('SELECT count(*)::int AS stored FROM open_event WHERE project_id = $1', [
    project.id,
  ]);
  const counts = {
    sent: position * perRequest,
    acknowledged: warmUp.accepted + run.accepted,
    stored: stored,
  };
  if (new Set(Object.values(counts)).size > 1) throw new Error(`Events went missing: ${JSON.stringify(counts)}`);

  const rate = Math.round(run.accepted / run.seconds).toLocaleString('en');
  const cpu = (after.cpuMicroseconds - before.cpuMicroseconds) / run.accepted;
  const row = {
    measure: `ingest, ${perRequest} a request, ${pages.toLocaleString('en')} pages`,
    figure: `${rate} events a second, p99 ${run.p99.toFixed(0)} ms, ${cpu.toFixed(1)} µs of the server's CPU an event`,
    target,
  };
  return { row, mebibytes: after.mebibytes };
}

export default async function measureIngest() {
  const server = await new TestServer().start();
  try {
    const idle = (await usageOf(server)).mebibytes;
    const results = [];
    for (const run of RUNS) results.push(await measure(server, run));
    const busy = Math.max(...results.map(({ mebibytes }) => mebibytes));
    return [
      ...results.map(({ row }) => row),
      { measure: 'server memory, idle', figure: `${idle.toFixed(0)} MiB`, target: 'under 150 MiB' },
      { measure: 'server memory, under ingest', figure: `${busy.toFixed(0)} MiB`, target: 'under 300 MiB' },
    ];
  } finally {
    await server.stop();
  }
}
