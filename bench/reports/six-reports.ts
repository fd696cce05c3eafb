// The six reports as the product is asked for them, and what makes each answer right.
import { deepEqual, equal, ok } from 'node:assert/strict';
import type { TestServer } from '../../test/support/server.js';
import { send } from '../support/plain-client.js';
import type { Shop } from '../support/servers.js';
import { median, timed } from '../support/timing.js';
import { dateOf } from '../traffic/day.js';
import { type Segment, SEGMENTS, type Tally } from '../traffic/tally.js';
import { checkRanking, checkVisitors, TOP, totalOf } from './checks.js';

export const REPORTS = ['summary', 'series', 'pages', 'referrers', 'funnel', 'journeys'] as const;
export type Times = Partial<Record<(typeof REPORTS)[number], number>>;

const REPORTS_OF = { all: REPORTS, oneFilter: REPORTS.slice(0, 4), twoFilters: ['summary', 'series', 'referrers'] };
const QUERIES = {
  summary: { metrics: ['visitors', 'visits', 'pageviews', 'bounceRate', 'visitSeconds'] },
  series: { metrics: ['visitors', 'pageviews'], groupBy: ['day'] },
  pages: { metrics: ['visitors', 'pageviews'], groupBy: ['path'], limit: TOP },
  referrers: { metrics: ['visitors'], groupBy: ['referrer'], limit: TOP },
};

const CHECKS = {
  summary({ rows: [row], exact }, { days, visits, bounces, visitMs }) {
    checkVisitors(row.visitors, totalOf(days, 'visitors'), exact, 'visitors');
    deepEqual([row.visits, row.pageviews], [visits, totalOf(days, 'pageviews')]);
    ok(Math.abs(row.bounceRate - bounces / visits) < 0.0001, `bounce rate: ${row.bounceRate}`);
    ok(Math.abs(row.visitSeconds - visitMs / visits / 1000) < 1, `visit seconds: ${row.visitSeconds}`);
  },
  series({ rows, exact }, { days }) {
    equal(rows.filter(({ visitors }) => visitors > 0).length, days.size);
    for (const { day, visitors, pageviews } of rows) {
      checkVisitors(visitors, days.get(day)?.visitors ?? 0, exact, day);
      equal(pageviews, days.get(day)?.pageviews ?? 0);
    }
  },
  pages({ rows, exact }, { visitorsByPage, viewsByPage }) {
    const ranking = rows.map(({ path, visitors }) => [path, visitors]);
    checkRanking(ranking, visitorsByPage, exact, 'pages');
    for (const { path, pageviews } of rows) equal(pageviews, viewsByPage.get(path));
  },
  referrers({ rows, exact }, { visitorsByReferrer }) {
    const ranking = rows.map(({ referrer, visitors }) => [referrer, visitors]);
    checkRanking(ranking, visitorsByReferrer, exact, 'referrers');
  },
  funnel({ steps }, _, { funnel }) {
    const reached = steps.map(({ visitors }) => visitors);
    deepEqual(reached, funnel);
  },
  journeys({ items, totalVisits, exact }, { visits }, { journeys }) {
    equal(totalVisits, visits);
    const ranking = items.map(({ steps, visits }) => [steps.map(({ name }) => name).join(' > '), visits]);
    // Where rare steps were merged, the generator's journeys are no longer the report's.
    if (exact) checkRanking(ranking, journeys, exact, 'journeys');
  },
};

export interface Question {
  /** The first and the last. */
  days: [number, number];
  /** Of those days. */
  tally: Tally;
  segment?: Segment;
  rounds?: number;
  beforeEachRequest?: () => Promise<unknown>;
}

/** Each report's median time in milliseconds. The last answer of each is checked. */
export async function timeReports(server: TestServer, shop: Shop, question: Question): Promise<Times> {
  const { days, tally, segment = 'all', rounds = 9, beforeEachRequest } = question;
  const range = { from: dateOf(days[0]), to: dateOf(days[1]) };
  const call = (method: string, path: string, body?: object) =>
    send(method, `${server.url}/api/projects/${shop.id}${path}`, server.admin.headers, body);
  function ask(report: string) {
    if (report === 'funnel') return call('GET', `/funnels/${shop.funnelId}/report?${new URLSearchParams(range)}`);
    if (report === 'journeys') return call('GET', `/journeys?steps=5&limit=${TOP}&${new URLSearchParams(range)}`);
    return call('POST', '/query', { ...QUERIES[report], ...range, filters: SEGMENTS[segment].filters });
  }

  const medians = {};
  for (const report of REPORTS_OF[segment]) {
    const times = [];
    let answer;
    while (times.length < rounds) {
      await beforeEachRequest?.();
      times.push(await timed(async () => (answer = await ask(report))));
    }
    if (segment === 'all' && report in QUERIES) ok(answer.exact, `The ${report} report is inexact: ${answer.notes}`);
    CHECKS[report](answer, tally.totals[segment], tally);
    medians[report] = median(times);
  }
  return medians;
}
