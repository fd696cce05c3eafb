import { createHash, randomBytes } from 'node:crypto';
import { type Api, ok } from './api.js';
import type { TestServer } from './server.js';

export const REDIRECT = 'http://127.0.0.1:8123/callback';

/** A person's browser, as far as OAuth needs one: their session, and the cookies that the flow sets. */
export class Visit {
  private cookies = new Map<string, string>();

  constructor(public person: Api) {}

  get api() {
    const cookies = [this.person.headers.Cookie, ...this.cookies.values()];
    return this.person.with({ Cookie: cookies.filter(Boolean).join('; ') });
  }

  async open(path: string) {
    const response = await this.api.get(path);
    for (const cookie of response.get('Set-Cookie') ?? []) this.cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    return response;
  }

  /** Opens an authorization address, and returns the path of its consent API. */
  async begin(path: string) {
    const { status, headers, text } = await this.open(path);
    if (!headers.location?.startsWith('/consent/'))
      throw new Error(`No consent: ${status} ${headers.location ?? text}`);
    return headers.location.replace('/consent/', '/api/oauth/consents/');
  }

  /** Answers on the consent page, and returns the address at which the client is called back. */
  async answer(consent: string, choice?: object) {
    const { continueAt } = await ok(this.api.post(`${consent}/${choice ? 'approve' : 'deny'}`, choice));
    return new URL((await this.open(continueAt)).headers.location);
  }
}

/** An OAuth client whose every request can be bent, to imitate the habits of real ones. */
export class OAuthClient {
  readonly verifier = randomBytes(32).toString('base64url');

  constructor(
    readonly server: TestServer,
    readonly id: string,
    readonly credentials: object = {},
  ) {}

  static async register(server: TestServer, metadata: object = {}) {
    const defaults = { client_name: 'Assistant', redirect_uris: [REDIRECT], token_endpoint_auth_method: 'none' };
    const { client_id, client_secret } = await ok(
      server.anonymous.post('/oauth/register', { ...defaults, ...metadata }),
    );
    return new OAuthClient(server, client_id, client_secret && { client_secret });
  }

  authorizePath(parameters: Record<string, string | undefined> = {}) {
    const all = {
      client_id: this.id,
      redirect_uri: REDIRECT,
      response_type: 'code',
      scope: 'read write',
      state: 'the state',
      resource: `${this.server.url}/mcp`,
      code_challenge: createHash('sha256').update(this.verifier).digest('base64url'),
      code_challenge_method: 'S256',
      ...parameters,
    };
    return `/oauth/authorize?${new URLSearchParams(JSON.parse(JSON.stringify(all)))}`;
  }

  post(path: string, fields: object) {
    const form = { client_id: this.id, ...this.credentials, ...fields };
    return this.server.anonymous.request('post', path).type('form').send(form);
  }

  exchange(callback: URL, fields: object = {}) {
    return this.post('/oauth/token', {
      grant_type: 'authorization_code',
      code: callback.searchParams.get('code'),
      code_verifier: this.verifier,
      redirect_uri: callback.href.split('?')[0],
      ...fields,
    });
  }

  refresh(refreshToken: string, fields: object = {}) {
    return this.post('/oauth/token', { grant_type: 'refresh_token', refresh_token: refreshToken, ...fields });
  }

  async authorize(projects: { id: string }[], { person = this.server.admin, access = 'write', parameters = {} } = {}) {
    const visit = new Visit(person);
    const consent = await visit.begin(this.authorizePath(parameters));
    return visit.answer(consent, { projectIds: projects.map(({ id }) => id), access });
  }

  /** The whole flow. Returns the tokens, and the API as the new connection. */
  async connect(...choices: Parameters<OAuthClient['authorize']>) {
    const tokens = await ok(this.exchange(await this.authorize(...choices)));
    return { ...tokens, api: this.apiWith(tokens) };
  }

  apiWith(tokens: { access_token: string }) {
    return this.server.anonymous.with({ Authorization: `Bearer ${tokens.access_token}` });
  }
}
