// A running Umami 3 to measure beside the product, named by UMAMI_URL and UMAMI_DATABASE_URL.
import pg from 'pg';
import { send } from '../support/plain-client.js';
import { HOST } from '../traffic/site.js';

const { UMAMI_URL, UMAMI_DATABASE_URL, UMAMI_USERNAME = 'admin', UMAMI_PASSWORD = 'umami' } = process.env;

export class Umami {
  private constructor(
    readonly url: string,
    private readonly token: string,
    private readonly database: pg.Pool,
  ) {}

  /** Nothing if none is named. */
  static async connect() {
    if (!UMAMI_URL) return undefined;
    if (!UMAMI_DATABASE_URL) throw new Error('UMAMI_URL needs UMAMI_DATABASE_URL, to load history and count events.');
    const account = { username: UMAMI_USERNAME, password: UMAMI_PASSWORD };
    const { token } = await send('POST', `${UMAMI_URL}/api/auth/login`, {}, account);
    return new Umami(UMAMI_URL, token, new pg.Pool({ connectionString: UMAMI_DATABASE_URL, allowExitOnIdle: true }));
  }

  call(method: string, path: string, body?: object) {
    return send(method, `${this.url}/api${path}`, { authorization: `Bearer ${this.token}` }, body);
  }

  async sql(text: string, values?: unknown[]) {
    return (await this.database.query(text, values)).rows;
  }

  /** The id of the website of this name, which is made if need be. */
  async website(name: string): Promise<string> {
    const [known] = await this.sql('SELECT website_id AS id FROM website WHERE name = $1 AND deleted_at IS NULL', [
      name,
    ]);
    return (known ?? (await this.call('POST', '/websites', { name, domain: HOST }))).id;
  }

  async countEvents(websiteId: string): Promise<number> {
    return (await this.sql('SELECT count(*)::int FROM website_event WHERE website_id = $1', [websiteId]))[0].count;
  }
}
