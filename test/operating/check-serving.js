// Uses the installed server that listens on PORT as a browser, a visitor and an agent would. It has no dependencies.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

const { PORT, ADMIN_EMAIL: email, ADMIN_PASSWORD: password } = process.env;

async function call(path, body, headers = {}) {
  const post = body && { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`http://127.0.0.1:${PORT}${path}`, {
    ...post,
    headers: { 'Content-Type': 'application/json', ...headers },
  });
  assert.ok(response.ok, `${path} answered ${response.status}`);
  return response;
}
const text = async (...request) => (await call(...request)).text();
const json = async (...request) => (await call(...request)).json();

for (let seconds = 0; !(await call('/api/health').catch(() => false)); seconds++) {
  assert.ok(seconds < 180, 'The server did not start');
  await setTimeout(1000);
}

const assets = (await text('/')).match(/\/assets\/[^"]+/g);
assert.ok(assets, 'The web app names no assets');
for (const asset of assets) await text(asset);
assert.match(await text('/script.js'), /api\/events/);
assert.match(await text('/api/docs/swagger-ui-bundle.js'), /SwaggerUIBundle/);

const login = await call('/api/auth/login', { email, password });
const admin = { Cookie: login.headers.get('Set-Cookie').split(';')[0] };
const { id: projectId } = await json(
  '/api/projects',
  { name: 'Shop', domains: ['example.com'], timezone: 'UTC' },
  admin,
);
const { token } = await json('/api/api-keys', { name: 'Agent', projectIds: [projectId], access: 'read' }, admin);

const events = [{ type: 'pageview', url: 'https://example.com/installed' }];
const browser = { 'User-Agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0' };
assert.equal((await json('/api/events', { projectId, events }, browser)).accepted, 1);

const params = {
  name: 'query_stats',
  arguments: { projectId, period: '7d', metrics: ['visitors'], groupBy: ['path'] },
};
const agent = { Authorization: `Bearer ${token}`, Accept: 'application/json, text/event-stream' };
assert.match(await text('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params }, agent), /\/installed/);
