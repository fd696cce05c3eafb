import type { TestServer } from '../../test/support/server.js';
import { number } from '../support/rows.js';
import { SECONDS } from '../support/sizes.js';
import { usageOf, watchingMemory } from '../support/usage.js';
import { describeLoad, lasting, measureLoad } from './measure-load.js';
import { batchesOf, eventsEndpoint } from './requests.js';

const DISTINCT_EVENTS = 100_000;

/** As much as the server takes from 64 connections, with what that costs it. */
export async function loadProduct(server: TestServer, projectIds: string[], perRequest: number, pages?: number) {
  const endpoint = eventsEndpoint(server, projectIds, batchesOf({ eventsPerDay: DISTINCT_EVENTS, pages }, perRequest));
  let before;
  async function begin() {
    before = await usageOf(server);
    return lasting(SECONDS);
  }
  const load = await watchingMemory(server, () => measureLoad(endpoint, perRequest, begin));
  const cpu = ((await usageOf(server)).cpuMicroseconds - before.cpuMicroseconds) / load.events;
  return {
    ...load,
    endpoint,
    figure: `${describeLoad(load)}, ${number(cpu)} µs of the server's CPU an event`,
  };
}
