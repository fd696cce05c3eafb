/** A last use is written at most this often, so that nearly every request authenticates with one read. */
const PRECISION_MS = 5 * 60_000;

export const isWorthNoting = (now: Date, lastUsedAt: Date | null): boolean =>
  !lastUsedAt || now.getTime() - lastUsedAt.getTime() >= PRECISION_MS;
