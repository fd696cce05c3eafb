import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import { Problem } from '../../platform/http/problem.js';
import type { Caller } from '../caller.js';
import { hashToken, newToken } from '../tokens.js';
import { Connection } from './connection.entity.js';

const FIND_CALLER = prepared(`
  SELECT json_build_object('id', p.id, 'name', p.name, 'email', p.email, 'isAdmin', p.is_admin) AS person,
         json_build_object('id', c.id, 'name', c.name, 'access', c.access, 'projectIds', c.project_ids) AS connection
  FROM connection c JOIN person p ON p.id = c.person_id
  WHERE c.token_hash = $1`);

@Injectable()
export class ConnectionsService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async createApiKey(
    { person }: Caller,
    grant: Pick<Connection, 'name' | 'access' | 'projectIds'>,
  ): Promise<{ id: string; token: string }> {
    const id = uuid();
    const token = newToken('tb_');
    const key = { ...grant, id, personId: person.id, tokenHash: hashToken(token), createdAt: this.clock.now() };
    await this.database.manager.insert(Connection, key);
    return { id, token };
  }

  async revoke({ person }: Caller, id: string): Promise<void> {
    const { affected } = await this.database.manager.delete(Connection, {
      id,
      ...(!person.isAdmin && { personId: person.id }),
    });
    if (!affected) throw new Problem('not_found', 'You have no connection with this id.');
  }

  /** Asks the database every time, so that a revocation holds at once on every replica. */
  async authenticate(token: string): Promise<Caller | undefined> {
    const [caller] = await this.database.query<Caller>(FIND_CALLER, [hashToken(token)]);
    return caller;
  }
}
