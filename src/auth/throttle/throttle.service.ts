import { Injectable, type OnModuleInit } from '@nestjs/common';
import { createHmac } from 'node:crypto';
import { BackgroundJobs } from '../../platform/background-jobs.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { Problem } from '../../platform/http/problem.js';
import { SecretsService } from '../secrets/secrets.service.js';

/** How many attempts one subject, such as an account or a network, may make in a quarter of an hour. */
interface Allowance {
  subject: string;
  attempts: number;
}

const WINDOW_MS = 15 * 60_000;

const COUNT = `
  INSERT INTO throttle AS t VALUES ($1, 1, $3)
  ON CONFLICT (key) DO UPDATE SET
    attempts = CASE WHEN t.expires_at > $2 THEN t.attempts + 1 ELSE 1 END,
    expires_at = CASE WHEN t.expires_at > $2 THEN t.expires_at ELSE $3 END
  RETURNING attempts, expires_at AS "expiresAt"`;

/** Counts attempts in the database, so that the limits hold across replicas and restarts. */
@Injectable()
export class ThrottleService implements OnModuleInit {
  private secret!: string;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly secrets: SecretsService,
    private readonly jobs: BackgroundJobs,
  ) {}

  async onModuleInit(): Promise<void> {
    this.secret = await this.secrets.get('throttle');
    this.jobs.every(600, 'forget old attempts', () =>
      this.database.query('DELETE FROM throttle WHERE expires_at <= $1', [this.clock.now()]),
    );
  }

  /** Counts an attempt against all of the allowances or, if one is used up, refuses it and counts nothing. */
  spend(allowances: Allowance[]): Promise<void> {
    const now = this.clock.now();
    const windowEnd = new Date(now.getTime() + WINDOW_MS);
    return this.database.transaction(async () => {
      for (const { subject, attempts } of allowances) {
        const values = [this.keyOf(subject), now, windowEnd];
        const [count] = await this.database.query<{ attempts: number; expiresAt: Date }>(COUNT, values);
        if (count && count.attempts > attempts) {
          const seconds = (count.expiresAt.getTime() - now.getTime()) / 1000;
          const detail = `Too many attempts. Try again in ${Math.ceil(seconds / 60)} min.`;
          throw Problem.retryLater('rate_limited', detail, seconds);
        }
      }
    });
  }

  /** Counts only failures. It spends first and refunds after, or parallel guesses would all pass the limit. */
  async limitFailures(allowances: Allowance[], attempt: () => Promise<boolean>): Promise<boolean> {
    await this.spend(allowances);
    if (!(await attempt())) return false;
    for (const { subject } of allowances) {
      const key = this.keyOf(subject);
      await this.database.query('UPDATE throttle SET attempts = attempts - 1 WHERE key = $1 AND attempts > 0', [key]);
    }
    return true;
  }

  /** Subjects hold addresses, and whatever was typed as an email address. */
  private keyOf(subject: string): Buffer {
    return createHmac('sha256', this.secret).update(subject).digest();
  }
}
