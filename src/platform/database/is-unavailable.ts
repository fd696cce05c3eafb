// SQLSTATE classes: connection exception, insufficient resources (a full disk too), operator intervention.
const UNAVAILABLE_CODE = /^(08|53|57)...$|^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH)$/;
// pg gives these no code.
const UNAVAILABLE_MESSAGE = /Connection terminated|timeout exceeded when trying to connect|is not queryable/;

/** Whether the database failed for a passing reason, so that the same call may work later. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return UNAVAILABLE_CODE.test((error as NodeJS.ErrnoException).code ?? '') || UNAVAILABLE_MESSAGE.test(error.message);
}
