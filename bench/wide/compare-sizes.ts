import type { TestServer } from '../../test/support/server.js';
import { ok } from '../../test/support/api.js';
import { ms, number, type Row } from '../support/rows.js';
import { onServer } from '../support/servers.js';
import { median } from '../support/timing.js';
import { AT_LIMITS, createFixture, type Size, SMALL } from './fixture.js';
import { timePages } from './pages.js';
import { callOtherRoutes } from './route-calls.js';
import { Stopwatch } from './stopwatch.js';
import { callTools } from './tool-calls.js';

const ROUNDS = 3;
const INTERACTIVE_MS = 200;
/** A call whose job is the same at both sizes may take twice as long, and this much for noise. */
const NOISE_MS = 10;
/** These may grow as the rules do. */
const JOB_GROWS = [
  // They list the setup.
  /^(list_(rules|funnels|dashboards|setup_runs)|GET (~|\/api)\/(rules|funnels|dashboards|setup-runs))$/,
  /^(export_setup|GET ~\/setup)$/,
  // They look through it for equal names, and for what refers to an item.
  /undo|apply/,
  // They test clicks against every rule.
  /\(by rule\)|journeys|clicked.elements|overview|dashboard_data|\/data$|share\/dashboard/,
];

async function* timeAll(server: TestServer, size: Size) {
  const fixture = await createFixture(server, size);
  const stopwatch = new Stopwatch(server.url, fixture.projectId, await ok(server.anonymous.get('/api/openapi.json')));
  for (let round = 0; round < ROUNDS; round++) {
    await callTools(stopwatch.api(fixture.key), fixture, `route${round}`);
    await callTools(stopwatch.mcp(fixture.key), fixture, `tool${round}`);
    await callOtherRoutes(server, stopwatch, fixture, `other${round}`);
  }
  yield { calls: stopwatch.medians(), leftOut: stopwatch.leftOut(), pages: await timePages(server, fixture) };
}

const paired = (small: Map<string, number>, large: Map<string, number>) =>
  [...large].map(([name, time]) => ({ name, small: small.get(name), large: time })).sort((a, b) => b.large - a.large);
const list = (pairs) => pairs.map(({ name, small, large }) => `${name} ${number(small)} → ${ms(large)}`).join('; ');
const medians = (pairs) =>
  `${number(median(pairs.map(({ small }) => small)))} → ${ms(median(pairs.map(({ large }) => large)))}`;

function outgrowsItsJob({ name, small, large }) {
  const allowed = JOB_GROWS.some((pattern) => pattern.test(name)) ? AT_LIMITS.rules / SMALL.rules : 2;
  return large > allowed * small + NOISE_MS;
}

/** Times everything on a small project and on one at its limits. BENCH_ALL=1 lists every time. */
export async function* compareSizes(embedded: boolean): AsyncIterable<Row> {
  const results = [];
  for (const size of [SMALL, AT_LIMITS]) {
    for await (const result of onServer((server) => timeAll(server, size), { embedded })) results.push(result);
  }
  const [calls, pages] = ['calls', 'pages'].map((what) => paired(results[0][what], results[1][what]));
  const prefix = embedded ? 'embedded: ' : '';
  const offenders = (measure: string, target: string, found: object[]): Row => ({
    measure: `… ${measure}`,
    figure: list(found) || 'none',
    target,
    met: found.length === 0,
  });

  yield {
    measure: `${prefix}${calls.length} calls of every route and tool, small project → at its limits`,
    figure: `median ${medians(calls)}; slowest ${list(calls.slice(0, 1))}`,
  };
  const slow = calls.filter(({ small, large }) => Math.max(small, large) > INTERACTIVE_MS);
  yield offenders(`over ${INTERACTIVE_MS} ms`, 'none', slow);
  yield offenders('growing faster than their job', 'none', calls.filter(outgrowsItsJob));
  yield {
    measure: `${prefix}loading each of the web app's ${pages.length} pages`,
    figure: `median ${medians(pages)}; slowest ${list(pages.slice(0, 5))}`,
  };
  for (const { name, small, large } of process.env.BENCH_ALL ? [...calls, ...pages] : [])
    yield { measure: name, figure: `${number(small)} → ${ms(large)}` };
  const [{ leftOut }] = results;
  if (leftOut.length > 0) throw new Error(`Add these to the calls in bench/wide: ${leftOut.join(', ')}`);
}
