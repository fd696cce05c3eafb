import { Injectable, type OnModuleInit } from '@nestjs/common';
import { BackgroundJobs } from '../../platform/background-jobs.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';

/** Deletes expired tokens and clients, and the OAuth connections that have no token left. */
@Injectable()
export class OAuthSweep implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly jobs: BackgroundJobs,
  ) {}

  onModuleInit(): void {
    this.jobs.every(600, 'sweep OAuth records', () => this.sweep(this.clock.now()));
  }

  private async sweep(now: Date): Promise<void> {
    await this.database.query('DELETE FROM oauth_record WHERE expires_at <= $1', [now]);
    // A new connection has no token until the browser has returned to the client.
    await this.database.query(
      `DELETE FROM connection c
       WHERE token_hash IS NULL AND created_at < $1::timestamptz - interval '1 hour'
         AND NOT EXISTS (SELECT FROM oauth_record WHERE connection_id = c.id AND model <> 'Grant')`,
      [now],
    );
  }
}
