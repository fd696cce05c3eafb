// The six reports as Umami is asked for them, and what makes each answer right.
import { deepEqual } from 'node:assert/strict';
import { checkLargest, checkRanking, TOP, totalOf } from '../reports/checks.js';
import { REPORTS, type Times } from '../reports/six-reports.js';
import { MONTH } from '../support/sizes.js';
import { medianOf, timed } from '../support/timing.js';
import { startOf } from '../traffic/day.js';
import { FUNNEL } from '../traffic/site.js';
import type { Tally } from '../traffic/tally.js';
import type { Umami } from './umami.js';

const [startAt, endAt] = [startOf(0), startOf(MONTH) - 1];
const ranking = (rows) => rows.map(({ x, y }) => [x, y]);
const pluck = (rows, key: string) => [...rows].map((row) => row[key]);

const CHECKS = {
  summary({ visitors, visits, pageviews }, { totals: { all } }) {
    const generated = [totalOf(all.days, 'visitors'), all.visits, totalOf(all.days, 'pageviews')];
    deepEqual([visitors, visits, pageviews], generated);
  },
  series({ sessions, pageviews }, { totals: { all } }) {
    deepEqual(pluck(sessions, 'y'), pluck(all.days.values(), 'visitors'));
    deepEqual(pluck(pageviews, 'y'), pluck(all.days.values(), 'pageviews'));
  },
  pages: (rows, { totals }) => checkRanking(ranking(rows), totals.all.visitorsByPage, true, "Umami's pages"),
  referrers(rows, { totals }) {
    const named = new Map([...totals.all.visitorsByReferrer].filter(([referrer]) => referrer));
    checkRanking(ranking(rows), named, true, "Umami's referrers");
  },
  funnel: (steps, { funnel }) => deepEqual(pluck(steps, 'visitors'), funnel),
  journeys: (rows, tally) => checkLargest(pluck(rows, 'count'), tally.journeysWithoutClicks, "Umami's journeys"),
};

/** Each report's median time of three, in milliseconds, over the month that `tally` has counted. */
export async function timeUmamisReports(umami: Umami, websiteId: string, tally: Tally): Promise<Times> {
  const get = (path: string) => umami.call('GET', `/websites/${websiteId}/${path}&startAt=${startAt}&endAt=${endAt}`);
  function report(type: string, given: object) {
    const parameters = { startDate: new Date(startAt), endDate: new Date(endAt), ...given };
    return umami.call('POST', `/reports/${type}`, { websiteId, type, filters: {}, parameters });
  }
  const ask = {
    summary: () => get('stats?timezone=UTC'),
    series: () => get('pageviews?timezone=UTC&unit=day'),
    pages: () => get(`metrics?type=path&limit=${TOP}`),
    referrers: () => get(`metrics?type=referrer&limit=${TOP}`),
    funnel: () => report('funnel', { window: 24 * 60, steps: FUNNEL.map((value) => ({ type: 'path', value })) }),
    journeys: () => report('journey', { steps: 5 }),
  };

  const medians = {};
  for (const name of REPORTS) {
    let answer;
    medians[name] = await medianOf(3, () => timed(async () => (answer = await ask[name]())));
    CHECKS[name](answer, tally);
  }
  return medians;
}
