import { type Adapter, type AdapterPayload, errors, Provider } from 'oidc-provider';
import type { Clock } from '../../platform/clock.js';
import type { Database } from '../../platform/database/database.js';
import { Connection } from '../connections/connection.entity.js';
import { hashToken } from '../tokens.js';
import { accessAskedBy, scopeFor } from './scopes.js';

const DAY = 24 * 3600;
const UNUSED_CLIENT_SECONDS = 7 * DAY;
/** Assistants keep their registration long after their tokens, and few can recover from its loss. */
const USED_CLIENT_SECONDS = 365 * DAY;
/** Windows of one assistant share a refresh token, and have been seen to replay it eight minutes late. */
const REUSE_GRACE_MS = 15 * 60_000;

const FOREIGN_KEY_VIOLATION = '23503';

export const hashClientSecret = (secret: string): string => hashToken(secret).toString('hex');

/** oidc-provider's storage for one kind of record. An id is often the token itself, so only its hash is kept. */
class RecordStore implements Adapter {
  constructor(
    protected readonly model: string,
    protected readonly database: Database,
    protected readonly clock: Clock,
  ) {}

  async upsert(id: string, { jti, ...payload }: AdapterPayload, seconds: number): Promise<void> {
    const connectionId = this.model === 'Grant' ? id : payload.grantId;
    try {
      await this.database.query(
        `INSERT INTO oauth_record (id_hash, model, payload, connection_id, expires_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (id_hash, model) DO UPDATE SET payload = $3, expires_at = $5`,
        [...this.keyOf(id), JSON.stringify(payload), connectionId, this.after(seconds)],
      );
    } catch (error) {
      if ((error as { code?: string }).code !== FOREIGN_KEY_VIOLATION) throw error;
      throw new errors.InvalidGrant('the connection was revoked');
    }
  }

  async find(id: string): Promise<AdapterPayload | undefined> {
    const [row] = await this.database.query<{ payload: AdapterPayload; consumedAt: Date | null }>(
      `SELECT payload, consumed_at AS "consumedAt" FROM oauth_record
       WHERE id_hash = $1 AND model = $2 AND expires_at > $3`,
      [...this.keyOf(id), this.clock.now()],
    );
    return row && { ...row.payload, jti: id, ...(row.consumedAt && { consumed: row.consumedAt.getTime() }) };
  }

  /** Of two requests that race with one code, only one gets past this. */
  async consume(id: string): Promise<void> {
    if (!(await this.markConsumed(id))) throw new errors.InvalidGrant('already used');
  }

  async destroy(id: string): Promise<void> {
    await this.database.query('DELETE FROM oauth_record WHERE id_hash = $1 AND model = $2', this.keyOf(id));
  }

  /** A grant is a connection, and its records cascade with it. */
  async revokeByGrantId(grantId: string): Promise<void> {
    await this.database.manager.delete(Connection, { id: grantId });
  }

  /** For the provider's own sessions, which are never stored. */
  findByUid(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  /** For the device flow, which is off. */
  findByUserCode(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  protected async markConsumed(id: string): Promise<boolean> {
    const marked = await this.database.query(
      'UPDATE oauth_record SET consumed_at = $3 WHERE id_hash = $1 AND model = $2 AND consumed_at IS NULL RETURNING 1',
      [...this.keyOf(id), this.clock.now()],
    );
    return marked.length > 0;
  }

  protected after(seconds: number): Date {
    return new Date(this.clock.now().getTime() + seconds * 1000);
  }

  private keyOf(id: string): [Buffer, string] {
    return [hashToken(id), this.model];
  }
}

class ClientStore extends RecordStore {
  override upsert(id: string, client: AdapterPayload): Promise<void> {
    const secret = client.client_secret && hashClientSecret(client.client_secret);
    return super.upsert(id, { ...client, client_secret: secret }, UNUSED_CLIENT_SECONDS);
  }
}

class RefreshTokenStore extends RecordStore {
  override async upsert(id: string, token: AdapterPayload, seconds: number): Promise<void> {
    await super.upsert(id, token, seconds);
    await this.database.query(`UPDATE oauth_record SET expires_at = $2 WHERE id_hash = $1 AND model = 'Client'`, [
      hashToken(token.clientId as string),
      this.after(USED_CLIENT_SECONDS),
    ]);
  }

  /** The provider revokes the whole grant when it finds a consumed token, so one stays fresh during the grace. */
  override async find(id: string): Promise<AdapterPayload | undefined> {
    const token = await super.find(id);
    if (!token) return undefined;
    if (this.clock.now().getTime() - token.consumed <= REUSE_GRACE_MS) delete token.consumed;

    // A client may repeat the scope that it first asked for, though the person granted less. No hook comes earlier.
    const params = Provider.ctx?.oidc.params;
    if (params?.scope) params.scope = accessAskedBy(params.scope) === 'read' ? scopeFor('read') : token.scope;
    return token;
  }

  override async consume(id: string): Promise<void> {
    await this.markConsumed(id);
  }
}

/** Who is signed in is known from our own cookie, so the provider's second session is dropped. */
class SessionStore extends RecordStore {
  override upsert(): Promise<void> {
    return Promise.resolve();
  }
}

const STORES: Record<string, typeof RecordStore> = {
  Client: ClientStore,
  RefreshToken: RefreshTokenStore,
  Session: SessionStore,
};

export const storeFor = (model: string, database: Database, clock: Clock): Adapter =>
  new (STORES[model] ?? RecordStore)(model, database, clock);
