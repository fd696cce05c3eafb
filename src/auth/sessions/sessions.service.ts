import { Injectable } from '@nestjs/common';
import { verify } from '@node-rs/argon2';
import { v7 as uuid } from 'uuid';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import { Problem } from '../../platform/http/problem.js';
import type { Caller } from '../caller.js';
import { Person } from '../people/person.entity.js';
import { hashToken, newToken } from '../tokens.js';
import { Session } from './session.entity.js';

export const SESSION_COOKIE = 'tallyback_session';
export const SESSION_MS = 30 * 24 * 3600 * 1000;

const FIND_PERSON = prepared(`
  SELECT p.id, p.name, p.email, p.is_admin AS "isAdmin"
  FROM session s JOIN person p ON p.id = s.person_id
  WHERE s.token_hash = $1 AND s.expires_at > $2`);

@Injectable()
export class SessionsService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async signIn(email: string, password: string): Promise<{ person: Person; token: string }> {
    const person = await this.database.manager.findOneBy(Person, { email: email.toLowerCase() });
    if (!person || !(await verify(person.passwordHash, password))) {
      throw new Problem('unauthenticated', 'The email address or the password is wrong.');
    }
    const token = newToken();
    const createdAt = this.clock.now();
    const expiresAt = new Date(createdAt.getTime() + SESSION_MS);
    const session = { id: uuid(), tokenHash: hashToken(token), personId: person.id, createdAt, expiresAt };
    await this.database.manager.insert(Session, session);
    return { person, token };
  }

  async authenticate(token: string): Promise<Caller | undefined> {
    const [person] = await this.database.query<Caller['person']>(FIND_PERSON, [hashToken(token), this.clock.now()]);
    return person && { person };
  }
}
