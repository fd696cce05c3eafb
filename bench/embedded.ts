// The embedded database against Umami on PostgreSQL, and how soon it is ready again.
import type { TestServer } from '../test/support/server.js';
import { loadProduct } from './load/product-load.js';
import { compare, listTimes, shopWithMonth } from './reports/month.js';
import { timeReports } from './reports/six-reports.js';
import { ms, number, type Row } from './support/rows.js';
import { createShop, onServer } from './support/servers.js';
import { monthOf } from './support/sizes.js';
import { medianOf, timed } from './support/timing.js';
import { UMAMI, umamisIngest, umamisReports } from './umami/figures.js';

const EVENTS = 1_000_000;

async function* measureEmbedded(server: TestServer): AsyncIterable<Row> {
  const { shop, question, size } = await shopWithMonth(server, monthOf(EVENTS));
  const ours = await timeReports(server, shop, question);
  const theirs = await umamisReports(EVENTS, question.tally);
  const { mean } = compare(theirs, ours);
  yield {
    measure: `embedded: the six reports, ${size}`,
    figure: `${number(mean)} times ${UMAMI}: ${listTimes(ours, theirs)}`,
    target: '10 times Umami in the geometric mean',
    met: mean >= 10,
  };

  const theirLoad = await umamisIngest(1);
  const load = await loadProduct(server, [(await createShop(server)).id], 1);
  const ratio = load.perSecond / theirLoad.perSecond;
  const figure = `${number(ratio)} times ${UMAMI}: ${load.figure}`;
  yield { measure: 'embedded: ingest, 1 a request', figure, target: '5 times Umami', met: ratio >= 5 };

  const restart = await medianOf(3, async () => {
    await server.halt();
    return timed(async () => (await server.start()).anonymous.get('/api/health').expect(200));
  });
  yield { measure: 'embedded: ready after a restart', figure: ms(restart), target: 'in 3 s', met: restart <= 3000 };
}

export default () => onServer(measureEmbedded, { embedded: true });
