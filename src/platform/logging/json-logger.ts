import type { LoggerService } from '@nestjs/common';
import { ClsServiceManager } from 'nestjs-cls';
import type { Clock } from '../clock.js';
import { LOG_LEVELS, type LogLevel } from '../settings.js';
import { redact } from './redact.js';

/** A failing database fails every request, which must not fill the disk too. */
const MOST_FAULTS_PER_SECOND = 20;

const textOf = (value: unknown): string => (value instanceof Error ? (value.stack ?? value.message) : String(value));

/** One JSON object to a line on standard error. Nest's `Logger` writes here, wherever it is used. */
export class JsonLogger implements LoggerService {
  /** Whether they were written or not. */
  readonly faults = { warn: 0, error: 0 };
  private recent = { second: 0, faults: 0 };

  constructor(
    private readonly level: LogLevel,
    private readonly clock: Clock,
  ) {}

  /** Nest lists its modules and routes here at every start. */
  log(): void {}

  warn(message: unknown, ...rest: unknown[]): void {
    this.fault('warn', message, rest);
  }

  error(message: unknown, ...rest: unknown[]): void {
    this.fault('error', message, rest);
  }

  fatal(message: unknown, ...rest: unknown[]): void {
    this.fault('error', message, rest);
  }

  /** `fields` are written as they are, so they must hold nothing that a caller sent. */
  write(level: LogLevel, message: string, fields: object): void {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(this.level)) return;
    const entry = { time: this.clock.now(), level: level.toUpperCase(), message, ...fields };
    process.stderr.write(`${JSON.stringify(entry)}\n`);
  }

  /** Nest passes a stack, if there is one, and then the logger's name. */
  private fault(level: 'warn' | 'error', message: unknown, rest: unknown[]): void {
    this.faults[level]++;
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.recent.second) this.recent = { second, faults: 0 };
    if (++this.recent.faults > MOST_FAULTS_PER_SECOND) return;

    const context = rest.pop();
    const [summary = '', ...details] = [message, ...rest]
      .filter((part) => part !== undefined)
      .flatMap((part) => redact(textOf(part)).split('\n'));
    const stack = details.join('\n') || undefined;
    this.write(level, summary, { context, requestId: ClsServiceManager.getClsService().getId(), stack });
  }
}
