import {
  IsEmail,
  IsIn,
  IsInt,
  IsOptional,
  Matches,
  Max,
  Min,
  MinLength,
  ValidateIf,
  validateSync,
} from 'class-validator';
import { resolve } from 'node:path';
import proxyAddr from 'proxy-addr';
import { StartupError } from './startup-error.js';

export const MIN_PASSWORD_LENGTH = 8;

export const LOG_LEVELS = ['info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export abstract class Settings {
  abstract readonly port: number;
  abstract readonly host: string;
  /** An origin, with no trailing slash. */
  abstract readonly publicUrl: string;
  /** Without it, the embedded database in `dataDir` is used. */
  abstract readonly databaseUrl: string | undefined;
  abstract readonly dataDir: string;
  /** Whether the peer at `hop` may speak for the address before it in `X-Forwarded-For`. */
  abstract readonly isTrustedProxy: (address: string, hop: number) => boolean;
  abstract readonly firstAdmin: { email: string; password: string } | undefined;
  abstract readonly logLevel: LogLevel;
  /** Without it, there are no metrics. */
  abstract readonly metricsToken: string | undefined;
  /** Without these, totals and runs are kept for good. */
  abstract readonly keepTotalsDays: number | undefined;
  abstract readonly keepRunsDays: number | undefined;
  /** How many events of open days stay in memory. A larger day is counted in parts of this size. */
  abstract readonly eventsInMemory: number;
}

const PORT_RANGE = { message: 'PORT must be a whole number from 1 to 65535' };
const DAYS = /^[1-9]\d{0,4}$/;
const DAYS_OR_UNSET = { message: '$property must be a whole number of days from 1 to 99999, or unset to keep all' };
const namesAdmin = (env: Environment): boolean => env.ADMIN_EMAIL !== undefined || env.ADMIN_PASSWORD !== undefined;

/** The messages name the variable and never its value, which may be a secret. */
class Environment {
  @IsInt(PORT_RANGE)
  @Min(1, PORT_RANGE)
  @Max(65535, PORT_RANGE)
  PORT!: number;

  HOST = '127.0.0.1';
  DATA_DIR = './data';
  TRUST_PROXY = 'loopback';

  @IsOptional()
  @Matches(/^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?\/?$/i, {
    message: 'PUBLIC_URL must be an address without a path, such as https://stats.example.com',
  })
  PUBLIC_URL?: string;

  @IsOptional()
  @Matches(/^postgres(ql)?:\/\//, { message: 'DATABASE_URL must look like postgres://user:password@host/database' })
  DATABASE_URL?: string;

  @ValidateIf(namesAdmin)
  @IsEmail({ require_tld: false }, { message: 'ADMIN_EMAIL must be an email address, and go with ADMIN_PASSWORD' })
  ADMIN_EMAIL?: string;

  @ValidateIf(namesAdmin)
  @MinLength(MIN_PASSWORD_LENGTH, {
    message: `ADMIN_PASSWORD must have at least ${MIN_PASSWORD_LENGTH} characters, and go with ADMIN_EMAIL`,
  })
  ADMIN_PASSWORD?: string;

  @IsIn(LOG_LEVELS, { message: `LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}` })
  LOG_LEVEL: LogLevel = 'info';

  @IsOptional()
  @Matches(/^[!-~]{16,}$/, { message: 'METRICS_TOKEN must have at least 16 ASCII characters, and no spaces' })
  METRICS_TOKEN?: string;

  @IsOptional()
  @Matches(DAYS, DAYS_OR_UNSET)
  KEEP_TOTALS_DAYS?: string;

  @IsOptional()
  @Matches(DAYS, DAYS_OR_UNSET)
  KEEP_RUNS_DAYS?: string;

  @Matches(/^([1-9]\d{0,6}|10000000)$/, { message: 'EVENTS_IN_MEMORY must be a whole number from 1 to 10000000' })
  EVENTS_IN_MEMORY = '2000000';
}

export function readSettings(variables: NodeJS.ProcessEnv = process.env): Settings {
  const nonEmpty = Object.fromEntries(Object.entries(variables).filter(([, value]) => value));
  const env: Environment = Object.assign(new Environment(), nonEmpty, { PORT: Number(nonEmpty.PORT ?? 3000) });

  const faults = validateSync(env, { stopAtFirstError: true }).flatMap((error) =>
    Object.values(error.constraints ?? {}),
  );
  if (faults.length > 0) throw new StartupError(faults.join('\n'));

  return {
    port: env.PORT,
    host: env.HOST,
    publicUrl: new URL(env.PUBLIC_URL ?? `http://localhost:${env.PORT}`).origin,
    databaseUrl: env.DATABASE_URL,
    dataDir: resolve(env.DATA_DIR),
    isTrustedProxy: compileTrust(env.TRUST_PROXY),
    firstAdmin:
      env.ADMIN_EMAIL && env.ADMIN_PASSWORD ? { email: env.ADMIN_EMAIL, password: env.ADMIN_PASSWORD } : undefined,
    logLevel: env.LOG_LEVEL,
    metricsToken: env.METRICS_TOKEN,
    keepTotalsDays: Number(env.KEEP_TOTALS_DAYS) || undefined,
    keepRunsDays: Number(env.KEEP_RUNS_DAYS) || undefined,
    eventsInMemory: Number(env.EVENTS_IN_MEMORY),
  };
}

function compileTrust(list: string): Settings['isTrustedProxy'] {
  try {
    return proxyAddr.compile(list.split(',').map((entry) => entry.trim()));
  } catch {
    throw new StartupError('TRUST_PROXY must list addresses, ranges, loopback, linklocal or uniquelocal, with commas');
  }
}
