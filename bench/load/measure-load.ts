import { ms, number } from '../support/rows.js';
import { SECONDS } from '../support/sizes.js';
import { drive, type Pace } from './drive.js';
import type { Endpoint } from './requests.js';

export function lasting(seconds: number): Pace {
  const end = performance.now() + seconds * 1000;
  return { isOver: () => performance.now() > end };
}

export async function checkStored(endpoint: Endpoint, sent: number, acknowledged: number, storedBefore = 0) {
  const stored = (await endpoint.countStored()) - storedBefore;
  if (acknowledged === sent && stored === sent) return;
  throw new Error(`Of ${sent} events sent to ${endpoint.url}, ${acknowledged} were acknowledged and ${stored} stored`);
}

/** Warms up, and then sends at the pace that `begin` returns. The requests have `perRequest` events each. */
export async function measureLoad(endpoint: Endpoint, perRequest: number, begin = async () => lasting(SECONDS)) {
  const storedBefore = await endpoint.countStored();
  const warmUp = await drive(endpoint, lasting(SECONDS / 3));
  const run = await drive(endpoint, await begin(), warmUp.sent);

  const sent = (warmUp.sent + run.sent) * perRequest;
  await checkStored(endpoint, sent, warmUp.acknowledged + run.acknowledged, storedBefore);
  return { events: run.acknowledged, perSecond: run.acknowledged / run.seconds, p99: run.p99 };
}

export const describeLoad = ({ perSecond, p99 }: { perSecond: number; p99: number }) =>
  `${number(perSecond)} events a second, p99 ${ms(p99)}`;
