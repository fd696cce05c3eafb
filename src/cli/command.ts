import type { ParseArgsConfig } from 'node:util';
import { isDatabaseUnavailable } from '../platform/database/is-unavailable.js';
import { StartupError } from '../platform/startup-error.js';

/** One word after `tallyback`. To refuse with a message and no stack, throw a `StartupError`. */
export interface Command {
  name: string;
  summary: string;
  /** The names of the arguments, all of which are required. */
  operands?: string[];
  options?: ParseArgsConfig['options'];
  run(operands: string[], options: Record<string, unknown>): Promise<void>;
}

/** For `catch`. A missing file, a full disk or a lost database is the operator's to fix, and needs no stack. */
export const explainSystemError =
  (outcome: string) =>
  (error: NodeJS.ErrnoException): never => {
    throw error.syscall || isDatabaseUnavailable(error) ? new StartupError(`${outcome}: ${error.message}`) : error;
  };
