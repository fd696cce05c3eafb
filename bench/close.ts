// Closing a day of 1,000,000 events, clicks included, while ingest goes on.
import type { TestServer } from '../test/support/server.js';
import { closeUnderLoad } from './load/close-under-load.js';
import { settle } from './reports/month.js';
import { timeReports } from './reports/six-reports.js';
import { fillDay, moveToEndOf } from './support/history.js';
import { number, type Row } from './support/rows.js';
import { createShop, onServer } from './support/servers.js';
import { scaled } from './support/sizes.js';
import { watchingMemory } from './support/usage.js';
import { generateDay } from './traffic/day.js';
import { Tally } from './traffic/tally.js';

const WITHOUT_CLICKS = scaled(731_000);

async function* measureClose(server: TestServer): AsyncIterable<Row> {
  const shop = await createShop(server);
  const tally = new Tally();
  const visitors = generateDay({ eventsPerDay: WITHOUT_CLICKS }, 0);
  tally.add(visitors);
  await moveToEndOf(server, 0);
  // Letting go of the visits spares the load generator its longest pauses for garbage.
  const stored = await fillDay(server, shop.id, visitors.splice(0));
  await settle(server);

  const { seconds, p99, figure, mebibytes } = await watchingMemory(server, () => closeUnderLoad(server, [shop.id]));
  await timeReports(server, shop, { days: [0, 0], tally, rounds: 1 });
  yield {
    measure: `closing a day of ${number(stored)} events`,
    figure: `${figure}, in at most ${number(mebibytes)} MiB`,
    target: "under 30 s, with ingest's p99 under 100 ms",
    met: seconds < 30 && p99 < 100,
  };
}

export default () => onServer(measureClose);
