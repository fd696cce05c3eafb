import type { ParseArgsConfig } from 'node:util';

/** One word after `tallyback`. To refuse with a message and no stack, throw a `StartupError`. */
export interface Command {
  name: string;
  summary: string;
  /** The names of the arguments, all of which are required. */
  operands?: string[];
  options?: ParseArgsConfig['options'];
  run(operands: string[], options: Record<string, unknown>): Promise<void>;
}
