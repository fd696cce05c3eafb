import { ok } from '../support/api.js';
import { OAuthClient, REDIRECT, Visit } from '../support/oauth.js';
import { addPerson } from '../support/people.js';
import { useServer } from '../support/server.js';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
let now = Date.parse('2027-03-01T10:00:00Z');
const server = useServer({ now: new Date(now).toISOString() });
const wait = (ms) => server.setTime(new Date((now += ms)));

let shop, blog, client: OAuthClient;
beforeAll(async () => {
  [shop, blog] = [await server.createProject(), await server.createProject({ name: 'Blog' })];
});
beforeEach(async () => void (client = await OAuthClient.register(server)));

const callerOf = ({ access_token }) =>
  server.call('auth/connections/connections.service#ConnectionsService', 'authenticate', access_token);
const connectionOf = async (tokens) => (await callerOf(tokens))?.connection;
const connectionIds = async () => (await ok(server.admin.get('/api/connections'))).items.map(({ id }) => id);

async function errorAtClient(path) {
  const { headers } = await server.anonymous.get(path).expect(303);
  expect(headers.location.startsWith(`${REDIRECT}?`)).toBe(true);
  return new URL(headers.location).searchParams.get('error');
}

describe('discovery', () => {
  it('leads from a 401 to the endpoints', async () => {
    const challenge = (await server.anonymous.post('/mcp', {}).expect(401)).get('WWW-Authenticate');
    const metadataPath = '/.well-known/oauth-protected-resource/mcp';
    expect(challenge).toBe(`Bearer resource_metadata="${server.url}${metadataPath}", scope="read write"`);
    expect(await ok(server.anonymous.get(metadataPath))).toMatchObject({
      resource: `${server.url}/mcp`,
      authorization_servers: [server.url],
      scopes_supported: ['read', 'write'],
    });

    const misled = server.anonymous.with({ Host: 'other.example', 'X-Forwarded-Host': 'other.example' });
    expect(await ok(misled.get('/.well-known/oauth-authorization-server'))).toMatchObject({
      issuer: server.url,
      authorization_endpoint: `${server.url}/oauth/authorize`,
      token_endpoint: `${server.url}/oauth/token`,
      registration_endpoint: `${server.url}/oauth/register`,
      revocation_endpoint: `${server.url}/oauth/revoke`,
      code_challenge_methods_supported: ['S256'],
      grant_types_supported: ['authorization_code', 'refresh_token'],
      scopes_supported: ['read', 'write'],
      client_id_metadata_document_supported: true,
      token_endpoint_auth_methods_supported: expect.arrayContaining(['none', 'private_key_jwt']),
    });
    expect((await ok(misled.get(metadataPath))).resource).toBe(`${server.url}/mcp`);
  });

  it("works under loopback's other name", async () => {
    const resource = `${server.url.replace('127.0.0.1', 'localhost')}/mcp`;
    const metadata = server.anonymous
      .with({ Host: new URL(resource).host })
      .get('/.well-known/oauth-protected-resource');
    expect(await ok(metadata)).toMatchObject({ resource });
    const tokens = await ok(
      client.exchange(await client.authorize([shop], { parameters: { resource } }), { resource }),
    );
    await client.apiWith(tokens).get('/api/projects').expect(200);
  });

  it('is open to clients that run in a browser, while consent is not', async () => {
    const page = server.anonymous.with({ Origin: 'https://client.example' });
    const asking = {
      'Access-Control-Request-Method': 'POST',
      'Access-Control-Request-Headers': 'mcp-protocol-version',
    };
    const metadata = ['/.well-known/oauth-authorization-server', '/.well-known/oauth-protected-resource/mcp'];
    for (const path of [...metadata, '/mcp', '/oauth/register', '/oauth/token', '/oauth/revoke']) {
      const preflight = page.with(asking).request('options', path);
      await preflight.expect(204).expect('Access-Control-Allow-Headers', 'mcp-protocol-version');
    }
    await page
      .post('/mcp', {})
      .expect(401)
      .expect('Access-Control-Expose-Headers', /WWW-Authenticate/);
    for (const path of metadata) await page.get(path).expect(200).expect('Access-Control-Allow-Origin', '*');
    await page
      .post('/oauth/register', { redirect_uris: [REDIRECT] })
      .expect(201)
      .expect('Access-Control-Allow-Origin', '*');
    const exchange = client.exchange(await client.authorize([shop])).set(page.headers);
    await exchange.expect(200).expect('Access-Control-Allow-Origin', '*');
    expect((await page.get(client.authorizePath())).get('Access-Control-Allow-Origin')).toBeUndefined();
  });
});

describe('consent', () => {
  it('gives a connection the chosen projects and access, under the name of the client', async () => {
    const callback = await client.authorize([blog], { access: 'read' });
    expect(Object.fromEntries(callback.searchParams)).toEqual({
      code: expect.any(String),
      state: 'the state',
      iss: server.url,
    });
    const tokens = await ok(client.exchange(callback));
    expect(tokens).toMatchObject({ token_type: 'Bearer', scope: 'read', expires_in: 3600 });

    const expected = { name: 'Assistant', client: 'Assistant', access: 'read', projectIds: [blog.id] };
    expect(await connectionOf(tokens)).toMatchObject(expected);
    expect((await ok(server.admin.get('/api/connections'))).items).toContainEqual(
      expect.objectContaining({ ...expected, kind: 'oauth', lastUsedAt: new Date(now).toISOString() }),
    );
    await client.apiWith(tokens).in(shop).get('').expect(404);
  });

  it('names the client on one visible line, and the host that it returns to', async () => {
    const redirect_uri = 'https://assistant.example/done';
    const odd = await OAuthClient.register(server, { client_name: ' A\u202e\0\n<b>B ', redirect_uris: [redirect_uri] });
    const visit = new Visit(server.admin);
    const consent = await visit.begin(odd.authorizePath({ redirect_uri, state: 'with \0 in it' }));
    expect(await ok(visit.api.get(consent))).toEqual({
      client: 'A <b>B',
      publisher: null,
      returnsTo: 'assistant.example',
      returnsLocally: false,
      access: 'write',
    });
    const callback = await visit.answer(consent);
    expect(Object.fromEntries(callback.searchParams)).toMatchObject({ error: 'access_denied', state: 'with \0 in it' });
  });

  it.each([
    ['cursor://anysphere.cursor-mcp/oauth/callback', 'cursor://anysphere.cursor-mcp'],
    ['browser:https://other.example/done', 'browser:https://other.example/done'],
    ['https://assistant.example@other.example/done', 'other.example'],
  ])('shows the return address %s as %s', async (redirect_uri, returnsTo) => {
    const app = await OAuthClient.register(server, { redirect_uris: [redirect_uri] });
    const visit = new Visit(server.admin);
    const consent = await visit.begin(app.authorizePath({ redirect_uri }));
    expect(await ok(visit.api.get(consent))).toMatchObject({ returnsTo });
  });

  it('can be given only in the browser that began it, for projects that the person sees', async () => {
    const person = await addPerson(server, { projects: [shop] });
    const visit = new Visit(person.api);
    const consent = await visit.begin(client.authorizePath({ scope: 'read' }));
    const choice = { projectIds: [shop.id], access: 'read' };
    await server.admin.post(`${consent}/approve`, choice).expect(404);
    await visit.api.with({ Origin: 'https://other.example' }).post(`${consent}/approve`, choice).expect(403);
    await visit.api.post(`${consent}/approve`, { ...choice, projectIds: [blog.id] }).expect(404);
    await visit.api.post(`${consent}/approve`, { ...choice, access: 'write' }).expect(400);

    const { continueAt } = await ok(visit.api.post(`${consent}/approve`, choice));
    await server.anonymous
      .with({ Cookie: `tallyback_resume=${consent.split('/').pop()}` })
      .get(continueAt)
      .expect(400);
    expect((await visit.open(continueAt)).headers.location).toContain('code=');
    await visit.api.get(consent).expect(404);
  });

  it('is asked for every time, of whoever is signed in now', async () => {
    const visit = new Visit(server.admin);
    const choice = { projectIds: [shop.id], access: 'write' };
    await visit.answer(await visit.begin(client.authorizePath()), choice);
    const person = await addPerson(server, { projects: [shop] });
    visit.person = person.api;
    const tokens = await ok(client.exchange(await visit.answer(await visit.begin(client.authorizePath()), choice)));
    expect((await callerOf(tokens)).person.id).toBe(person.id);
    expect(await errorAtClient(client.authorizePath({ prompt: 'none' }))).toBe('consent_required');
  });
});

describe('a request is refused', () => {
  it('without S256 PKCE, or for another resource', async () => {
    const without = { code_challenge: undefined, code_challenge_method: undefined };
    expect(await errorAtClient(client.authorizePath(without))).toBe('invalid_request');
    expect(await errorAtClient(client.authorizePath({ code_challenge_method: 'plain' }))).toBe('invalid_request');
    expect(await errorAtClient(client.authorizePath({ resource: 'https://other.example/mcp' }))).toBe('invalid_target');
  });

  it('on a page of our own, if the client or its return address is unknown', async () => {
    for (const wrong of [{ redirect_uri: 'https://other.example/<b>' }, { client_id: '<b>' }]) {
      const { text } = await server.anonymous.get(client.authorizePath(wrong)).expect(400);
      expect(text).toContain('cannot connect this assistant');
      expect(text).not.toContain('<b>');
    }
  });

  it.each(['http://assistant.example/done', 'javascript:alert(1)', 'https://assistant.example/#part'])(
    'to register %s',
    async (uri) => {
      const { body } = await server.anonymous.post('/oauth/register', { redirect_uris: [uri] }).expect(400);
      expect(body.error).toBe('invalid_redirect_uri');
    },
  );

  it("with the wrong verifier, another client's code or an old code", async () => {
    const callback = await client.authorize([shop]);
    await client.exchange(callback, { code_verifier: 'x'.repeat(43) }).expect(400);
    await client.exchange(callback, { client_id: (await OAuthClient.register(server)).id }).expect(400);
    await wait(MINUTE);
    expect((await client.exchange(callback).expect(400)).body.error).toBe('invalid_grant');
  });

  it('with a used code, which also revokes what it gave', async () => {
    const callback = await client.authorize([shop]);
    const tokens = await ok(client.exchange(callback));
    await client.exchange(callback).expect(400);
    await client.apiWith(tokens).get('/api/projects').expect(401);

    const raced = await client.authorize([shop]);
    const answers = await Promise.all([1, 2, 3, 4].map(() => client.exchange(raced)));
    expect(answers.filter(({ status }) => status !== 400).length).toBeLessThanOrEqual(1);
  });

  it('with a token for another audience, or of another kind', async () => {
    const tokens = await client.connect([shop]);
    await client.apiWith({ access_token: tokens.refresh_token }).get('/api/projects').expect(401);
    await server.sql(
      `UPDATE oauth_record SET payload = (payload::jsonb || '{"aud": "https://other.example/mcp"}')::json
       WHERE model = 'AccessToken' AND connection_id = $1`,
      [(await connectionOf(tokens)).id],
    );
    await tokens.api
      .get('/api/projects')
      .expect(401)
      .expect('WWW-Authenticate', /error="invalid_token"/);
  });
});

describe('the habits of', () => {
  const cursor = [
    'cursor://anysphere.cursor-mcp/oauth/callback',
    'https://www.cursor.com/agents/mcp/oauth/callback',
    'http://localhost:8787/callback',
  ];

  it.each(cursor)('Cursor, which registers three redirects as a web client and returns to %s', async (redirect_uri) => {
    const app = await OAuthClient.register(server, { redirect_uris: cursor, application_type: 'web' });
    const callback = await app.authorize([shop], { parameters: { redirect_uri } });
    expect(callback.href.startsWith(`${redirect_uri}?`)).toBe(true);
    await app.exchange(callback).expect(200);
  });

  it.each(['localhost', '127.0.0.1'])('Claude Code, which declares no port on %s and then picks one', async (host) => {
    const app = await OAuthClient.register(server, { redirect_uris: [`http://${host}/callback`] });
    const callback = await app.authorize([shop], { parameters: { redirect_uri: `http://${host}:53682/callback` } });
    expect(callback.port).toBe('53682');
    await app.exchange(callback).expect(200);
    await server.anonymous.get(app.authorizePath({ redirect_uri: `http://${host}:53682/other` })).expect(400);
  });

  it('Codex, which asks for extra scopes and refreshes without a resource', async () => {
    const tokens = await client.connect([shop], {
      parameters: { scope: 'openid offline_access read write profile', nonce: 'n' },
    });
    expect(tokens.scope).toBe('read write');
    await wait(60 * MINUTE);
    await tokens.api.get('/api/projects').expect(401);
    expect(await connectionOf(await ok(client.refresh(tokens.refresh_token)))).toMatchObject({ access: 'write' });
  });

  it('Codex, which replays a rotated refresh token eight minutes late', async () => {
    const { refresh_token } = await client.connect([shop]);
    const parallel = await Promise.all([1, 2, 3].map(() => ok(client.refresh(refresh_token))));
    await wait(8 * MINUTE);
    const all = [...parallel, await ok(client.refresh(refresh_token))];
    expect(new Set([refresh_token, ...all.map((tokens) => tokens.refresh_token)]).size).toBe(5);
    for (const tokens of all) await client.refresh(tokens.refresh_token).expect(200);

    // The grace runs from the first use. After it, a replay is taken for theft.
    await wait(8 * MINUTE);
    await client.refresh(refresh_token).expect(400);
    await client.apiWith(all[0]).get('/api/projects').expect(401);
  });

  it('clients that name no scope and no resource, and register nulls and unknown grants', async () => {
    const grant_types = ['authorization_code', 'urn:ietf:params:oauth:grant-type:device_code'];
    const app = await OAuthClient.register(server, { grant_types, scope: 'mcp', client_uri: null, client_name: null });
    const tokens = await app.connect([shop], { parameters: { scope: undefined, resource: undefined } });
    expect(await connectionOf(tokens)).toMatchObject({ access: 'write', client: 'Unnamed client' });
    await app.refresh(tokens.refresh_token).expect(200);
  });

  it('clients that repeat their first scope in a refresh, or ask for less', async () => {
    const reader = await client.connect([shop], { access: 'read' });
    expect((await ok(client.refresh(reader.refresh_token, { scope: 'read write offline_access' }))).scope).toBe('read');
    const writer = await client.connect([shop]);
    const lesser = await ok(client.refresh(writer.refresh_token, { scope: 'read' }));
    expect(await connectionOf(lesser)).toMatchObject({ access: 'read' });
  });

  it('hosted clients with a secret, which is stored hashed like every token', async () => {
    const app = await OAuthClient.register(server, { token_endpoint_auth_method: 'client_secret_post' });
    const callback = await app.authorize([shop]);
    await app.exchange(callback, { client_secret: 'a guess' }).expect(401);
    const tokens = await ok(app.exchange(callback));

    const stored = JSON.stringify(await server.sql('SELECT r::text FROM oauth_record r'));
    expect(stored).toContain(app.id);
    const secrets = [
      app.credentials.client_secret,
      callback.searchParams.get('code'),
      tokens.access_token,
      tokens.refresh_token,
    ];
    for (const secret of secrets) expect(stored + server.output).not.toContain(secret);
  });
});

describe('a connection', () => {
  it.each(['access_token', 'refresh_token'])('ends when its client revokes the %s', async (kind) => {
    const tokens = await client.connect([shop]);
    const { id } = await connectionOf(tokens);
    await (await OAuthClient.register(server)).post('/oauth/revoke', { token: tokens[kind] }).expect(200);
    await tokens.api.get('/api/projects').expect(200);

    await client.post('/oauth/revoke', { token: tokens[kind] }).expect(200);
    await tokens.api.get('/api/projects').expect(401);
    await client.refresh(tokens.refresh_token).expect(400);
    expect(await connectionIds()).not.toContain(id);
  });

  it('stays narrowed through a refresh, and ends when its person revokes it', async () => {
    const tokens = await client.connect([shop, blog]);
    const path = `/api/connections/${(await connectionOf(tokens)).id}`;
    const narrowed = { access: 'read', projectIds: [blog.id] };
    await ok(server.admin.patch(path, narrowed));
    expect(await connectionOf(tokens)).toMatchObject(narrowed);
    const refreshed = await ok(client.refresh(tokens.refresh_token));
    expect(await connectionOf(refreshed)).toMatchObject(narrowed);

    await server.admin.delete(path).expect(204);
    await client.apiWith(refreshed).get('/api/projects').expect(401);
    expect((await client.refresh(refreshed.refresh_token).expect(400)).body.error).toBe('invalid_grant');
  });

  it("outlives its person's session, but not their account", async () => {
    const person = await addPerson(server, { projects: [shop] });
    const tokens = await client.connect([shop], { person: person.api });
    await person.api.post('/api/auth/logout').expect(204);
    const refreshed = await ok(client.refresh(tokens.refresh_token));
    await server.admin.delete(`/api/people/${person.id}`).expect(204);
    await client.apiWith(refreshed).get('/api/projects').expect(401);
    await client.refresh(refreshed.refresh_token).expect(400);
  });
});

describe('housekeeping', () => {
  it('limits registrations per network', async () => {
    const register = (address) =>
      server.anonymous.with({ 'X-Forwarded-For': address }).post('/oauth/register', { redirect_uris: [REDIRECT] });
    for (let host = 1; host <= 60; host++) await register(`2001:db8::${host}`).expect(201);
    const { body } = await register('2001:db8::ffff').expect(429).expect('Retry-After', '900');
    expect(body).toMatchObject({ code: 'rate_limited', error: 'temporarily_unavailable' });
    await register('2001:db8:0:1::1').expect(201);
  });

  it('sweeps unused clients, abandoned consents and idle connections, and keeps the rest', async () => {
    const unused = await OAuthClient.register(server);
    const key = await server.connect([shop]);
    const tokens = await client.connect([shop]);
    const { id } = await connectionOf(tokens);
    await client.authorize([shop]);
    const [abandoned] = await connectionIds();

    await wait(8 * DAY);
    await server.runJobs();
    await server.anonymous.get(unused.authorizePath()).expect(400, /invalid_client: client is invalid/);
    expect(
      await server.sql(`SELECT 1 FROM oauth_record WHERE model = 'Client' AND payload->>'client_id' = $1`, [unused.id]),
    ).toEqual([]);
    expect(await connectionIds()).toContain(id);
    expect(await connectionIds()).not.toContain(abandoned);
    await client.refresh(tokens.refresh_token).expect(200);

    await wait(90 * DAY);
    await server.runJobs();
    expect(await connectionIds()).toEqual([key.id]);
    await client.connect([shop]);
  });
});
