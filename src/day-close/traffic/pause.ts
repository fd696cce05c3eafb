import { setImmediate, setTimeout } from 'node:timers/promises';

const TURN_MS = 8;
/** If the event loop takes this long to come back, it had requests to work on. */
const BUSY_MS = 0.3;
/** Enough for a request to get through the database, where it would wait for a turn at each step. */
const BREAK_MS = 3;

let turnBegan = 0;

/** Await it between passes, so that requests are answered during a long count. */
export async function pause(): Promise<void> {
  const pausedAt = performance.now();
  if (pausedAt - turnBegan < TURN_MS) return;
  await setImmediate();
  if (performance.now() - pausedAt > BUSY_MS) await setTimeout(BREAK_MS);
  turnBegan = performance.now();
}
