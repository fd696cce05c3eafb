import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LessThanOrEqual, MoreThan, Not } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { BackgroundJobs } from '../../platform/background-jobs.js';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import { findPage, mapPage, type Page, type PageQuery } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import type { Caller } from '../caller.js';
import { isWorthNoting } from '../last-use.js';
import type { Person } from '../people/person.entity.js';
import { hashToken, newToken } from '../tokens.js';
import type { SessionDto } from './session.dto.js';
import { Session } from './session.entity.js';

export const SESSION_MS = 30 * 24 * 3600 * 1000;

const FIND_PERSON = prepared(`
  SELECT p.id, p.name, p.email, p.is_admin AS "isAdmin", s.id AS "sessionId", s.last_used_at AS "lastUsedAt"
  FROM session s JOIN person p ON p.id = s.person_id
  WHERE s.token_hash = $1 AND s.expires_at > $2`);

const START = `
  INSERT INTO session (id, token_hash, person_id, browser, created_at, last_used_at, expires_at)
  SELECT $1, $2, id, $3, $4, $4, $5 FROM person WHERE id = $6 AND password_hash = $7 FOR SHARE
  RETURNING id`;

@Injectable()
export class SessionsService implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly jobs: BackgroundJobs,
  ) {}

  onModuleInit(): void {
    this.jobs.every(3600, 'delete expired sessions', () =>
      this.database.manager.delete(Session, { expiresAt: LessThanOrEqual(this.clock.now()) }),
    );
  }

  /** The new session's token; nothing if the password has changed since `person` was read. */
  async start(person: Person, browser: string | null): Promise<string | undefined> {
    const token = newToken();
    const now = this.clock.now();
    const expiresAt = new Date(now.getTime() + SESSION_MS);
    const values = [uuid(), hashToken(token), browser, now, expiresAt, person.id, person.passwordHash];
    const [started] = await this.database.query(START, values);
    return started ? token : undefined;
  }

  async authenticate(token: string): Promise<Caller | undefined> {
    const now = this.clock.now();
    type Row = Caller['person'] & { sessionId: string; lastUsedAt: Date };
    const [row] = await this.database.query<Row>(FIND_PERSON, [hashToken(token), now]);
    if (!row) return undefined;
    const { sessionId, lastUsedAt, ...person } = row;
    if (isWorthNoting(now, lastUsedAt)) await this.database.manager.update(Session, sessionId, { lastUsedAt: now });
    return { person, sessionId };
  }

  async list({ person, sessionId }: Caller, page: PageQuery): Promise<Page<SessionDto>> {
    const query = this.database.manager
      .createQueryBuilder(Session, 'session')
      .where({ personId: person.id, expiresAt: MoreThan(this.clock.now()) });
    return mapPage(await findPage(query, page, 'DESC'), ({ tokenHash, personId, ...session }) => ({
      ...session,
      current: session.id === sessionId,
    }));
  }

  async end({ person }: Caller, id: string): Promise<void> {
    const { affected } = await this.database.manager.delete(Session, { id, personId: person.id });
    if (!affected) throw new Problem('not_found', 'You have no session with this id.');
  }

  async endOthers({ person, sessionId }: Caller): Promise<void> {
    await this.database.manager.delete(Session, { personId: person.id, id: Not(sessionId as string) });
  }

  async endByToken(token: string): Promise<void> {
    await this.database.manager.delete(Session, { tokenHash: hashToken(token) });
  }
}
