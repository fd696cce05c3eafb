import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { Clock } from '../../platform/clock.js';
import { Database, prepared } from '../../platform/database/database.js';
import { findPage, type Page, type PageQuery } from '../../platform/http/page.js';
import { Problem } from '../../platform/http/problem.js';
import type { Caller } from '../caller.js';
import { isWorthNoting } from '../last-use.js';
import { ProtectedResource } from '../oauth/protected-resource.js';
import { Person } from '../people/person.entity.js';
import { hashToken, newToken } from '../tokens.js';
import type { ConnectionDto, CreateApiKeyDto, NarrowConnectionDto, NewApiKeyDto } from './connection.dto.js';
import { Connection } from './connection.entity.js';

export type Permissions = Pick<Connection, 'access' | 'projectIds'>;

// The projects are cut down to the person's here, and not only in the project guard, because events pass no guard.
const FIND_CALLER = prepared(`
  WITH token AS (
    SELECT id AS connection_id, false AS only_reads FROM connection WHERE token_hash = $1
    UNION ALL
    SELECT connection_id, 'write' <> ALL(string_to_array(payload->>'scope', ' ')) FROM oauth_record
    WHERE id_hash = $1 AND model = 'AccessToken' AND expires_at > $2
      AND payload->>'aud' = $3 AND payload->>'scope' <> '')
  SELECT json_build_object('id', p.id, 'name', p.name, 'email', p.email, 'isAdmin', p.is_admin) AS person,
         json_strip_nulls(json_build_object(
           'id', c.id, 'name', c.name, 'client', c.client,
           'access', CASE WHEN token.only_reads THEN 'read' ELSE c.access END,
           'projectIds', CASE WHEN p.is_admin THEN c.project_ids ELSE ARRAY(
             SELECT m.project_id FROM member m
             WHERE m.project_id = ANY(c.project_ids) AND m.person_id = p.id
               AND (c.access <> 'ingest' OR m.role <> 'viewer')) END)) AS connection,
         c.last_used_at AS "lastUsedAt"
  FROM token JOIN connection c ON c.id = token.connection_id JOIN person p ON p.id = c.person_id`);

/** An admin manages everyone's connections. */
const managedBy = ({ person }: Caller): { personId?: string } => (person.isAdmin ? {} : { personId: person.id });

const noSuchConnection = (): Problem => new Problem('not_found', 'You have no connection with this id.');

@Injectable()
export class ConnectionsService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly resource: ProtectedResource,
  ) {}

  /** Asks the database every time, so that a revocation holds at once on every replica. */
  async authenticate(token: string): Promise<Caller | undefined> {
    const now = this.clock.now();
    type Row = Required<Pick<Caller, 'person' | 'connection'>> & Pick<Connection, 'lastUsedAt'>;
    const [row] = await this.database.query<Row>(FIND_CALLER, [hashToken(token), now, this.resource.audience]);
    if (!row) return undefined;
    const { person, connection, lastUsedAt } = row;
    if (isWorthNoting(now, lastUsedAt))
      await this.database.manager.update(Connection, connection.id, { lastUsedAt: now });
    return { person, connection };
  }

  async createApiKey(caller: Caller, input: CreateApiKeyDto): Promise<NewApiKeyDto> {
    const token = newToken('tb_');
    return { id: await this.create(caller, { ...input, tokenHash: hashToken(token) }), token };
  }

  async create(
    { person }: Caller,
    fields: CreateApiKeyDto & Partial<Pick<Connection, 'tokenHash' | 'client'>>,
  ): Promise<string> {
    const id = uuid();
    const projectIds = [...new Set(fields.projectIds)];
    await this.database.manager.insert(Connection, {
      ...fields,
      id,
      projectIds,
      personId: person.id,
      createdAt: this.clock.now(),
    });
    return id;
  }

  list(caller: Caller, page: PageQuery): Promise<Page<ConnectionDto>> {
    return this.database.snapshot(async () => {
      const query = this.database.manager.createQueryBuilder(Connection, 'connection').where(managedBy(caller));
      const { items, nextCursor } = await findPage(query, page, 'DESC');
      return { items: await this.describe(items), nextCursor };
    });
  }

  /** Never widens: whoever holds the token was trusted with no more than this. */
  narrow(caller: Caller, id: string, changes: NarrowConnectionDto): Promise<ConnectionDto> {
    return this.database.transaction(async () => {
      const { manager } = this.database;
      const where = { id, ...managedBy(caller) };
      const before = await manager.findOne(Connection, { where, lock: { mode: 'for_no_key_update' } });
      if (!before) throw noSuchConnection();

      const { name = before.name, access = before.access, projectIds = before.projectIds } = changes;
      if (access !== before.access && !(before.access === 'write' && access === 'read')) {
        throw Problem.invalid({ field: 'access', message: 'can only go from write to read; connect again for more' });
      }
      if (projectIds.some((projectId) => !before.projectIds.includes(projectId))) {
        throw Problem.invalid({ field: 'projectIds', message: 'can only lose projects; connect again for more' });
      }
      const narrowed = { name, access, projectIds: [...new Set(projectIds)] };
      await manager.update(Connection, id, narrowed);
      const [described] = await this.describe([{ ...before, ...narrowed }]);
      return described as ConnectionDto;
    });
  }

  async revoke(caller: Caller, id: string): Promise<void> {
    const { affected } = await this.database.manager.delete(Connection, { id, ...managedBy(caller) });
    if (!affected) throw noSuchConnection();
  }

  /** Takes a project from one person's connections, or from everyone's. */
  async withdrawProject(projectId: string, personId: string | null = null): Promise<void> {
    await this.database.query(
      `UPDATE connection SET project_ids = array_remove(project_ids, $1)
       WHERE $1 = ANY(project_ids) AND person_id = coalesce($2, person_id)`,
      [projectId, personId],
    );
  }

  private async describe(connections: Connection[]): Promise<ConnectionDto[]> {
    const people = await this.database.manager.findBy(Person, { id: In(connections.map(({ personId }) => personId)) });
    const names = new Map(people.map(({ id, name, email }) => [id, { id, name, email }]));
    return connections.map(({ personId, tokenHash, ...connection }) => ({
      ...connection,
      kind: tokenHash ? 'apiKey' : 'oauth',
      person: names.get(personId) as ConnectionDto['person'],
    }));
  }
}
