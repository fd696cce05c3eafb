// Every address that the server is pointed at here is that of the loopback server which this file starts.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ok } from '../support/api.js';
import { OAuthClient, REDIRECT, Visit } from '../support/oauth.js';
import { useServer } from '../support/server.js';

const folder = mkdtempSync(join(tmpdir(), 'tallyback-test-'));
const [keyFile, certificateFile] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
const selfSigned =
  'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
execFileSync('openssl', [...selfSigned.split(' '), '-keyout', keyFile, '-out', certificateFile], { stdio: 'pipe' });

const server = useServer({ env: { NODE_EXTRA_CA_CERTS: certificateFile } });

const pages = new Map();
const publisher = createServer(
  { key: readFileSync(keyFile), cert: readFileSync(certificateFile) },
  (request, response) => pages.get(request.url)(response),
);
let connections = 0;
publisher.on('connection', () => connections++);

let project;
beforeAll(async () => {
  await once(publisher.listen(0, '127.0.0.1'), 'listening');
  project = await server.createProject();
});
afterAll(() => {
  publisher.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

function publish(answer, host = '127.0.0.1') {
  const path = `/${randomUUID()}.json`;
  const url = `https://${host}:${publisher.address().port}${path}`;
  pages.set(path, (response) => answer(response, url));
  return url;
}

function publishClient(metadata = {}, host?) {
  const defaults = {
    client_name: 'Claude Code',
    redirect_uris: ['http://127.0.0.1/callback'],
    token_endpoint_auth_method: 'none',
  };
  const answer = (response, client_id) => response.end(JSON.stringify({ client_id, ...defaults, ...metadata }));
  return new OAuthClient(server, publish(answer, host));
}

const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const signingClient = () => ({
  token_endpoint_auth_method: 'private_key_jwt',
  jwks_uri: publish((response) => response.end(JSON.stringify({ keys: [publicKey.export({ format: 'jwk' })] }))),
});

function assertionOf({ id }) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
  const claims = { iss: id, sub: id, aud: server.url, jti: randomUUID(), exp: Math.floor(Date.now() / 1000) + 300 };
  const signed = `${encode({ alg: 'RS256' })}.${encode(claims)}`;
  return {
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`,
  };
}

async function expectRefused(client) {
  const { text } = await server.anonymous.get(client.authorizePath()).expect(400);
  expect(text).toContain('invalid_client');
  return text;
}

describe('a private address', () => {
  it.each(['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]', '2130706433'])(
    'is never connected to as %s',
    async (host) => {
      expect(await expectRefused(publishClient({}, host))).toContain('client_id metadata document fetch failed');
      expect(connections).toBe(0);
    },
  );

  it('is never connected to for anything else that a client registers', async () => {
    const sector_identifier_uri = publish((response) => response.end(JSON.stringify([REDIRECT])));
    const client = await OAuthClient.register(server, { ...signingClient(), sector_identifier_uri });
    const { status } = await client.exchange(await client.authorize([project]), assertionOf(client));
    expect([400, 401]).toContain(status);
    expect(connections).toBe(0);
  });
});

describe('a metadata document at a public address', () => {
  beforeAll(() => server.call('../test/auth/in-server', 'takeLoopbackForPublic'));

  it('connects a client with no registration, as Claude and Claude Code do, and names its publisher', async () => {
    const client = publishClient();
    const visit = new Visit(server.admin);
    const consent = await visit.begin(client.authorizePath());
    const expected = { client: 'Claude Code', publisher: new URL(client.id).host, returnsLocally: true };
    expect(await ok(visit.api.get(consent))).toMatchObject(expected);
    const tokens = await ok(
      client.exchange(await visit.answer(consent, { projectIds: [project.id], access: 'write' })),
    );
    await client
      .apiWith(await ok(client.refresh(tokens.refresh_token)))
      .in(project)
      .get('')
      .expect(200);
    expect(connections).toBe(1);
  });

  it('connects a client that signs its requests, as ChatGPT does', async () => {
    const client = publishClient(signingClient());
    const callback = await client.authorize([project]);
    await client.exchange(callback).expect(401);
    const assertion = assertionOf(client);
    const tokens = await ok(client.exchange(callback, assertion));
    await client.refresh(tokens.refresh_token, assertion).expect(401);
    await client.refresh(tokens.refresh_token, assertionOf(client)).expect(200);
  });

  it("is refused if it is another client's, too large, or never ends", async () => {
    await expectRefused(publishClient({ client_id: publishClient().id }));
    await expectRefused(publishClient({ padding: 'x'.repeat(20_000) }));
    await expectRefused(
      new OAuthClient(
        server,
        publish((response) => response.write('{')),
      ),
    );
  });

  it('is not followed through a redirect', async () => {
    let followed = false;
    const target = publish((response) => response.end(String((followed = true))));
    await expectRefused(
      new OAuthClient(
        server,
        publish((response) => response.writeHead(302, { Location: target }).end()),
      ),
    );
    expect(followed).toBe(false);
  });
});
