import { QueryRunnerAlreadyReleasedError, QueryRunnerProviderAlreadyReleasedError } from 'typeorm';

// Connection exception, insufficient resources (a full disk too), operator intervention, a file that cannot be written;
// a primary that became a standby, a transaction ended for idling, a lock that was not free in time.
const UNAVAILABLE_STATE = /^((08|53|57)...|58030|25006|25P03|55P03)$/;
const NETWORK_FAULT = /^E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH)$/;
// pg gives the first three no code, and PostgreSQL has none for a quota or a limit on file size.
const UNAVAILABLE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client .* not queryable|could not (extend|write))/;

export class DatabaseUnavailable extends Error {}

// TypeORM's are what a transaction meets when its connection was lost between two statements.
const UNAVAILABLE_ERRORS = [
  DatabaseUnavailable,
  QueryRunnerAlreadyReleasedError,
  QueryRunnerProviderAlreadyReleasedError,
];

/** Whether the database failed for a passing reason, so that the same call may work later. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', message } = error as NodeJS.ErrnoException;
  return (
    UNAVAILABLE_STATE.test(code) ||
    NETWORK_FAULT.test(code) ||
    UNAVAILABLE_MESSAGE.test(message) ||
    UNAVAILABLE_ERRORS.some((type) => error instanceof type)
  );
}
