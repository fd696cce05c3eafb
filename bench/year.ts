// The six reports over 12 months against their last 30 days.
import type { TestServer } from '../test/support/server.js';
import { compare, listTimes, settle } from './reports/month.js';
import { timeReports } from './reports/six-reports.js';
import { fillHistory } from './support/history.js';
import { number, type Row } from './support/rows.js';
import { createShop, onServer } from './support/servers.js';
import { MONTH, scaled } from './support/sizes.js';
import { Tally } from './traffic/tally.js';

const YEAR = 365;
const EVENTS_PER_DAY = scaled(3000);

async function* measureYear(server: TestServer): AsyncIterable<Row> {
  const shop = await createShop(server);
  const [ofYear, ofMonth] = [new Tally(), new Tally()];
  await fillHistory(server, shop.id, { eventsPerDay: EVENTS_PER_DAY }, YEAR, (visitors, day) => {
    ofYear.add(visitors);
    if (day >= YEAR - MONTH) ofMonth.add(visitors);
  });
  await settle(server);
  const year = await timeReports(server, shop, { days: [0, YEAR - 1], tally: ofYear });
  const month = await timeReports(server, shop, { days: [YEAR - MONTH, YEAR - 1], tally: ofMonth });
  const { most } = compare(year, month);
  yield {
    measure: `12 months against 30 days, at ${number(EVENTS_PER_DAY)} events a day`,
    figure: `at most ${number(most)} times as long: ${listTimes(year)}`,
    target: 'at most 15 times as long',
    met: most <= 15,
  };
  yield { measure: '… the 30 days', figure: listTimes(month) };
}

export default () => onServer(measureYear);
