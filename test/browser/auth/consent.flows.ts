import * as current from '@modelcontextprotocol/client';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ok } from '../../support/api.js';
import { OAuthClient } from '../../support/oauth.js';
import { addPerson } from '../../support/people.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';

// Where the assistants wait for the browser to come back.
const listener = createServer((_, response) => response.end('Back at the assistant.'));
let redirect, shop, blog;
beforeAll(async () => {
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  redirect = `http://127.0.0.1:${listener.address().port}/callback`;
  [shop, blog] = [
    await server.createProject(),
    await server.createProject({ name: 'Blog', domains: ['blog.example.com'] }),
  ];
});
afterAll(() => void listener.close());

async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
  await page.waitForURL(`${redirect}?*`);
  return new URL(page.url());
}

/** What the official clients ask of an app: somewhere to keep things, and a browser to open. */
function memoryProvider(client_name) {
  const kept = {};
  return {
    kept,
    redirectUrl: redirect,
    clientMetadata: { client_name, redirect_uris: [redirect], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    invalidateCredentials: (what) => void delete kept[what],
    redirectToAuthorization: (url) => void (kept.authorizationUrl = url.href),
  };
}

const identity = { name: 'test-agent', version: '1.0.0' };
const officialClients = {
  'current client': {
    newClient: () => new current.Client(identity, { versionNegotiation: { mode: 'auto' } }),
    Transport: current.StreamableHTTPClientTransport,
    answerIn: (callback) => callback.searchParams,
  },
  '1.x client': {
    newClient: () => new OlderClient(identity),
    Transport: OlderTransport,
    answerIn: (callback) => callback.searchParams.get('code'),
  },
};

test.each(Object.keys(officialClients))('the official %s goes from the bare URL to a revocation', async (name) => {
  const { newClient, Transport, answerIn } = officialClients[name];
  const person = await addPerson(server, { projects: [shop, blog] });
  const authProvider = memoryProvider(name);
  const { kept } = authProvider;
  const newTransport = () => new Transport(new URL(`${server.url}/mcp`), { authProvider });

  const first = newTransport();
  await expect(newClient().connect(first)).rejects.toThrow(/unauthorized/i);
  const page = await open(kept.authorizationUrl, { as: server.anonymous });
  await page.getByLabel('Email').fill(person.email);
  await page.getByLabel('Password', { exact: true }).fill(person.password);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: `Connect ${name}?` }).waitFor();
  await page.getByRole('checkbox', { name: 'Shop' }).check();
  await page.getByRole('radio', { name: 'Read and make changes' }).check();
  await first.finishAuth(answerIn(await press(page, 'Connect')));

  const client = newClient();
  await client.connect(newTransport());
  const call = async (tool, args = {}) => (await client.callTool({ name: tool, arguments: args })).structuredContent;
  expect((await call('list_projects')).items.map(({ id }) => id)).toEqual([shop.id]);
  const { setupRunId } = await call('create_annotation', { projectId: shop.id, day: '2027-01-01', text: 'Launch' });

  const expired = kept.tokens;
  await server.setTime(new Date((await server.call('platform/clock#Clock', 'now')).getTime() + 3600_000));
  expect(await call('get_project', { projectId: shop.id })).toMatchObject({ name: 'Shop' });
  expect(kept.tokens.refresh_token).not.toBe(expired.refresh_token);

  const [connection] = (await ok(person.api.get('/api/connections'))).items;
  expect(connection).toMatchObject({ client: name, access: 'write', projectIds: [shop.id] });
  await person.api.delete(`/api/connections/${connection.id}`).expect(204);
  delete kept.authorizationUrl;
  await expect(call('list_projects')).rejects.toThrow(/unauthorized/i);
  expect(kept.authorizationUrl).toContain('/oauth/authorize');
  await client.close();

  // The run still says who connected it, and which client it was.
  await server.admin.delete(`/api/people/${person.id}`).expect(204);
  const { actor } = await ok(server.admin.in(shop).get(`/setup-runs/${setupRunId}`));
  expect(JSON.stringify(actor)).toContain(person.name);
  expect(JSON.stringify(actor)).toContain(name);
});

describe('the consent page', () => {
  async function begin(client_name, options = {}) {
    const client = await OAuthClient.register(server, { client_name, redirect_uris: [redirect] });
    return { client, page: await open(client.authorizePath({ redirect_uri: redirect }), options) };
  }

  it('says who asks, where access goes and where changes are undone, and can grant reading only', async () => {
    await server.createProject({ name: 'Docs', domains: ['docs.example.com'] });
    const { client, page } = await begin('Claude Code');
    await page.getByText(new URL(redirect).host).waitFor();
    expect(await page.getByRole('note').textContent()).toMatch(/can be undone.*under AI changes/);
    expect(await page.getByRole('button', { name: 'Connect', exact: true }).isDisabled()).toBe(true);
    await page.getByRole('button', { name: 'Choose all' }).click();
    await page.getByRole('checkbox', { name: 'Blog' }).uncheck();
    await checkLooks(page, 'consent');

    await page.getByRole('radio', { name: 'Read only' }).check();
    const tokens = await ok(client.exchange(await press(page, 'Connect')));
    expect(tokens.scope).toBe('read');
    expect((await ok(client.apiWith(tokens).get('/api/projects'))).items.map(({ name }) => name)).toEqual([
      'Shop',
      'Docs',
    ]);
  });

  it("shows a client's name as text, offers a viewer no changes, and can be cancelled", async () => {
    const viewer = await addPerson(server, { role: 'viewer', projects: [shop] });
    const name = `<img src=x onerror=alert(1)>${'W'.repeat(50)}`;
    const { page } = await begin(name, { as: viewer.api, expectedErrors: /status of 404/ });
    await page.getByRole('heading', { name }).waitFor();
    expect(await page.getByRole('radio', { name: 'Read and make changes' }).isDisabled()).toBe(true);
    await checkLooks(page, 'consent-viewer');

    const consentUrl = page.url();
    expect((await press(page, 'Cancel')).searchParams.get('error')).toBe('access_denied');
    await page.goto(consentUrl);
    await page.getByRole('heading', { name: 'This request is over' }).waitFor();
  });

  it('lets someone without projects change to another account', async () => {
    const { page } = await begin('Cursor', { as: (await addPerson(server)).api });
    await page.getByText('You have no project for it to see.').waitFor();
    await checkLooks(page, 'consent-empty');
    await page.getByRole('button', { name: 'Use another account' }).click();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  });
});
