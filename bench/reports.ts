// The six reports over a month of 5,000,000 events, against Umami's and against a tenth of the traffic; and the disk.
import { ok } from '../test/support/api.js';
import type { TestServer } from '../test/support/server.js';
import { compare, listTimes, settle, shopWithMonth } from './reports/month.js';
import { timeReports, type Times } from './reports/six-reports.js';
import { fillDay } from './support/history.js';
import { ms, number, type Row } from './support/rows.js';
import { onServer } from './support/servers.js';
import { MONTH, monthOf } from './support/sizes.js';
import { timed } from './support/timing.js';
import { generateDay } from './traffic/day.js';
import { UMAMI, umamisBytesPerEvent, umamisReports } from './umami/figures.js';

const EVENTS = 5_000_000;
const TODAY = MONTH;

function againstUmami(measure: string, ours: Times, theirs: Times, { mean, least = 0, slowest = Infinity }): Row {
  const ratio = compare(theirs, ours);
  const bounds = [least && `, none under ${least}`, slowest < Infinity && `, none over ${slowest} ms`].filter(Boolean);
  return {
    measure,
    figure: `${number(ratio.mean)} times ${UMAMI}: ${listTimes(ours, theirs)}`,
    target: `${mean} times Umami in the geometric mean${bounds.join('')}`,
    met: ratio.mean >= mean && ratio.least >= least && Math.max(...Object.values(ours)) <= slowest,
  };
}

async function* measureTenth(server: TestServer) {
  const { shop, question } = await shopWithMonth(server, monthOf(EVENTS / 10));
  yield await timeReports(server, shop, { ...question, rounds: 21 });
}

async function* measureReports(server: TestServer): AsyncIterable<Row> {
  const shape = monthOf(EVENTS);
  const { shop, question, size, bytesPerEvent, disk } = await shopWithMonth(server, shape);
  const closed = await timeReports(server, shop, { ...question, rounds: 21 });
  const oneFilter = await timeReports(server, shop, { ...question, segment: 'oneFilter' });
  const twoFilters = await timeReports(server, shop, { ...question, segment: 'twoFilters' });
  const theirs = await umamisReports(EVENTS, question.tally);
  yield { measure: `the six reports in ${UMAMI}`, figure: listTimes(theirs) };
  yield againstUmami(`the six reports, closed days, ${size}`, closed, theirs, { mean: 200, least: 50 });
  yield againstUmami('… under one filter', oneFilter, theirs, { mean: 20, slowest: 300 });
  yield againstUmami('… under two filters', twoFilters, theirs, { mean: 20, slowest: 300 });

  // One more visitor comes before each request, so that an answer kept from the last one would be wrong.
  const visitors = generateDay(shape, TODAY);
  const latecomers = visitors.splice(-Object.keys(closed).length * 5);
  async function arrive(arriving = [latecomers.pop()]) {
    question.tally.add(arriving);
    await fillDay(server, shop.id, arriving);
  }
  await arrive(visitors);
  await settle(server);
  const unread = await timed(() => ok(server.admin.in(shop).post('/query', { metrics: ['visitors'], period: '30d' })));
  const live = await timeReports(server, shop, { ...question, days: [0, TODAY], rounds: 5, beforeEachRequest: arrive });
  yield againstUmami('… with a full today', live, theirs, { mean: 30 });
  yield { measure: '… the first report after all of that day has come', figure: ms(unread) };

  const theirBytes = await umamisBytesPerEvent();
  yield {
    measure: 'disk for closed days, with indexes',
    figure: `${disk}, against ${number(theirBytes)} in ${UMAMI}`,
    target: "a twentieth of Umami's",
    met: bytesPerEvent <= theirBytes / 20,
  };

  for await (const tenth of onServer(measureTenth)) {
    const { most } = compare(closed, tenth);
    yield {
      measure: 'ten times the traffic against the usual',
      figure: `at most ${number(most)} times as long as ${listTimes(tenth)}`,
      target: 'at most 10 times as long',
      met: most <= 10,
    };
  }
}

export default () => onServer(measureReports);
