import pg from 'pg';
import { DatabaseUnavailable } from './is-unavailable.js';
import { Watchdog } from './watchdog.js';

/** Each holds its request in memory. */
const MOST_WAITING = 2000;

type OnConnect = Parameters<pg.Pool['connect']>[0];

/** Refuses at once what it could only keep waiting. */
export class BoundedPool extends pg.Pool {
  constructor(config: pg.PoolConfig) {
    super(config);
    // An `error` without a listener ends the process, and a client has none on its way from the pool to its user.
    this.on('connect', (client) => client.on('error', () => {}));
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(callback: OnConnect): void;
  override connect(callback?: OnConnect): Promise<pg.PoolClient> | void {
    const refusal = this.refusal();
    if (!refusal) return callback ? super.connect(callback) : super.connect();
    const error = new DatabaseUnavailable(refusal);
    return callback ? callback(error, undefined, () => {}) : Promise.reject(error);
  }

  protected refusal(): string | undefined {
    return this.waitingCount < MOST_WAITING ? undefined : 'too many requests are waiting for it';
  }
}

/** For a database across a network. */
export class WatchedPool extends BoundedPool {
  private readonly watchdog = new Watchdog(this);

  protected override refusal(): string | undefined {
    return this.watchdog.isUnreachable ? 'it does not answer' : super.refusal();
  }
}
