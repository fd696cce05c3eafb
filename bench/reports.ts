// The close and the reports over 30 days of generated traffic. EVENTS and PAGES choose another size or shape.
import { ok } from '../test/support/api.js';
import { generateTraffic } from '../src/demo/traffic/generate-traffic.js';
import { TestServer } from '../test/support/server.js';

const EVENTS = Number(process.env.EVENTS ?? 1_000_000);
const DAYS = Number(process.env.DAYS ?? 30);
const DAY = 86_400_000;
const START = Date.parse('2027-03-01T00:00:00Z');
const dayOf = (index: number) => new Date(START + index * DAY).toISOString().slice(0, 10);

const SUMMARY = ['visitors', 'visits', 'pageviews', 'bounceRate', 'visitSeconds'];
const REPORTS = {
  summary: { metrics: SUMMARY },
  series: { metrics: ['visitors', 'pageviews'], groupBy: ['day'] },
  pages: { metrics: ['visitors', 'pageviews'], groupBy: ['path'] },
  referrers: { metrics: ['visitors'], groupBy: ['referrer'] },
};
const ONE_FILTER = [{ field: 'device', op: 'notEquals', value: null }];
const TWO_FILTERS = [...ONE_FILTER, { field: 'channel', op: 'equals', value: 'search' }];

/**
 * Sends one day through the events route, 50 requests at a time, and copies its rows to the other days. Sending every
 * day would time ingest, which has a benchmark of its own.
 */
async function sendFirstDay(server: TestServer, projectId: string) {
  const traffic = generateTraffic({
    projectId,
    from: new Date(START),
    to: new Date(START + DAY),
    eventsPerDay: EVENTS / DAYS,
    pages: Number(process.env.PAGES ?? 500),
    eventsPerRequest: 50,
    batchMs: 600_000,
  });
  const requests = [...traffic];
  for (let start = 0; start < requests.length; start += 50) {
    const group = requests.slice(start, start + 50);
    await server.call('platform/clock#Clock', 'set', group.at(-1)!.at);
    await Promise.all(
      group.map(({ address, userAgent, acceptLanguage, body }) => {
        const headers = { 'X-Forwarded-For': address, 'User-Agent': userAgent, 'Accept-Language': acceptLanguage };
        return ok(server.anonymous.with(headers).post('/api/events', body));
      }),
    );
  }
  await server.sql('CREATE TABLE first_day AS TABLE open_event');
}

async function copyFirstDay(server: TestServer, projectId: string, index: number) {
  await server.sql(`UPDATE first_day SET day = day + 1, hour = hour + 1440, at = at + interval '24 hours'`);
  await server.sql(
    `INSERT INTO project_day (project_id, day, state, salt, starts_at) VALUES ($1, $2, 'open', 'salt', $3)`,
    [projectId, dayOf(index), new Date(START + index * DAY)],
  );
  await server.sql('INSERT INTO open_event TABLE first_day');
}

async function millisOf(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export default async function measureReports() {
  const server = await new TestServer({ now: new Date(START).toISOString() }).start();
  const rows: { measure: string; figure: string; target: string }[] = [];
  try {
    const project = await server.createProject({ domains: ['shop.example'] });
    const api = () => server.admin.in(project);
    const steps = ['/products/*', '/cart', '/checkout'].map((path) => ({ type: 'page', path }));
    const funnel = await ok(api().post('/funnels', { name: 'Checkout', steps }));
    await sendFirstDay(server, project.id);
    const [{ perDay }] = await server.sql('SELECT count(*)::int AS "perDay" FROM first_day');
    const closes = [];
    for (let index = 1; index <= DAYS; index++) {
      await server.setTime(new Date(START + index * DAY));
      closes.push(await millisOf(() => server.call('day-close/day-close#DayClose', 'closeOverdue')));
      await copyFirstDay(server, project.id, index);
    }
    await server.setTime(new Date(START + (DAYS + 1) * DAY - 1));
    await server.sql('VACUUM ANALYZE');
    const [{ bytes }] = await server.sql(
      'SELECT sum(pg_total_relation_size(name))::float8 AS bytes FROM unnest($1::regclass[]) AS name',
      [['day_total', 'funnel_total', 'journey_total', 'journey_step', 'click_problem_day']],
    );
    rows.push(
      {
        measure: `closing a day of ${perDay} events`,
        figure: `${(closes.sort((a, b) => a - b)[DAYS >> 1] / 1000).toFixed(2)} s`,
        target: 'under 30 s for 1,000,000',
      },
      {
        measure: 'disk for closed days, with indexes',
        figure: `${(bytes / perDay / DAYS).toFixed(1)} bytes an event`,
        target: 'at most 45',
      },
    );

    const closed = { from: dayOf(0), to: dayOf(DAYS - 1) };
    const withToday = { from: dayOf(1), to: dayOf(DAYS) };
    const ask = (question: object) => ok(api().post('/query', question));
    const [{ pageviews }] = await server.sql(
      `SELECT count(*)::int AS pageviews FROM first_day WHERE type = 'pageview'`,
    );
    for (const range of [closed, withToday]) {
      const answer = (await ask({ metrics: ['pageviews'], ...range })).rows[0].pageviews;
      if (answer !== pageviews * DAYS) throw new Error(`Counted ${answer} of ${pageviews * DAYS} page views`);
    }

    for (const [setting, input, target] of [
      ['closed days', closed, '200 times Umami'],
      ['with a full today', withToday, '30 times Umami'],
      ['one filter', { ...closed, filters: ONE_FILTER }, 'under 300 ms'],
      ['two filters', { ...closed, filters: TWO_FILTERS }, 'under 300 ms'],
    ] as const) {
      const calls = Object.entries(REPORTS).map(([name, report]) => [name, () => ask({ ...report, ...input })]);
      if (!('filters' in input)) {
        calls.push(['funnel of 3 steps', () => ok(api().get(`/funnels/${funnel.id}/report`, input))]);
        calls.push(['journeys of 5 steps', () => ok(api().get('/journeys', input))]);
      }
      for (const [name, call] of calls) {
        if (name === 'pages' && setting === 'two filters') continue;
        const times = [];
        for (let round = 0; round < 9; round++) times.push(await millisOf(call));
        const figure = `${times.sort((a, b) => a - b)[4].toFixed(1)} ms`;
        rows.push({ measure: `${name}, ${perDay * DAYS} events, ${setting}`, figure, target });
      }
    }
    return rows;
  } finally {
    await server.stop();
  }
}
