import type { TestServer } from '../../test/support/server.js';
import { closeDaysBefore, moveToEndOf } from '../support/history.js';
import { ms, number } from '../support/rows.js';
import { createShop } from '../support/servers.js';
import { timed } from '../support/timing.js';
import { drive } from './drive.js';
import { checkStored, lasting } from './measure-load.js';
import { batchesOf, eventsEndpoint } from './requests.js';

// Some 80 times the mean of a site with 1,000,000 events a day.
const requestsPerSecond = 1000;

/** Moves the clock past day 0 and times the close, while events keep coming for the same projects. */
export async function closeUnderLoad(server: TestServer, projectIds: string[]) {
  const batches = batchesOf({ eventsPerDay: 30_000, seed: 2 }, 1);
  const endpoint = eventsEndpoint(server, projectIds, batches);
  // The warm-up goes to a project of its own, so that the days to close stay as they were generated.
  await drive(eventsEndpoint(server, [(await createShop(server)).id], batches), { ...lasting(1), requestsPerSecond });
  await moveToEndOf(server, 1);
  let isOver = false;
  const closing = timed(() => closeDaysBefore(server, 1)).finally(() => (isOver = true));
  const pace = { requestsPerSecond, isOver: () => isOver };
  const [closeMs, run] = await Promise.all([closing, drive(endpoint, pace)]);
  await checkStored(endpoint, run.sent, run.acknowledged);
  const seconds = closeMs / 1000;
  const figure = `${number(seconds)} s, with a p99 of ${ms(run.p99)} for ${number(requestsPerSecond)} requests a second`;
  return { seconds, p99: run.p99, figure };
}
