// Two shapes of traffic that nothing was tuned on, to be read beside the usual one. They have no targets.
import { equal } from 'node:assert/strict';
import { ok } from '../test/support/api.js';
import type { TestServer } from '../test/support/server.js';
import { closeUnderLoad } from './load/close-under-load.js';
import { loadProduct } from './load/product-load.js';
import { listTimes, settle, shopWithMonth } from './reports/month.js';
import { timeReports } from './reports/six-reports.js';
import { fillDay, moveToEndOf } from './support/history.js';
import { number, type Row } from './support/rows.js';
import { createShop, onServer } from './support/servers.js';
import { monthOf, scaled } from './support/sizes.js';
import { sum } from './support/timing.js';
import { dateOf, generateDay } from './traffic/day.js';
import { HOST } from './traffic/site.js';

const PAGES = 50_000;
const PROJECTS = scaled(1000);
const SMALL_DAY = 100;

async function* measureManyPages(server: TestServer): AsyncIterable<Row> {
  const name = `${number(PAGES)} pages`;
  const { shop, question, size, disk } = await shopWithMonth(server, monthOf(500_000, PAGES));
  yield { measure: `${name}: the six reports, ${size}`, figure: listTimes(await timeReports(server, shop, question)) };
  yield { measure: `${name}: disk for closed days`, figure: disk };
  const { figure } = await loadProduct(server, [(await createShop(server)).id], 10, PAGES);
  yield { measure: `${name}: ingest, 10 a request`, figure };
}

async function* measureManyProjects(server: TestServer): AsyncIterable<Row> {
  const name = `${number(PROJECTS)} projects`;
  const ids = [];
  while (ids.length < PROJECTS) ids.push((await server.createProject({ domains: [HOST] })).id);
  await moveToEndOf(server, 0);
  const days = ids.map((_, seed) => generateDay({ eventsPerDay: SMALL_DAY, seed }, 0));
  const stored = [];
  for (const [index, id] of ids.entries()) stored.push(await fillDay(server, id, days[index]));
  await settle(server);

  const { figure } = await closeUnderLoad(server, ids);
  for (let index = 0; index < PROJECTS; index += 10) {
    const question = { metrics: ['visitors'], from: dateOf(0), to: dateOf(0) };
    const { rows } = await ok(server.admin.in({ id: ids[index] }).post('/query', question));
    equal(rows[0].visitors, days[index].length);
  }
  yield { measure: `${name}: closing their day of ${number(sum(stored))} events`, figure };
  yield { measure: `${name}: ingest, 1 a request`, figure: (await loadProduct(server, ids, 1)).figure };
}

export default async function* measureShapes() {
  yield* onServer(measureManyPages);
  yield* onServer(measureManyProjects);
}
