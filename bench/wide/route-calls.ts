// One call of every route that is no tool.
import { follow, umamiCsv, upload } from '../../test/imports/exports.js';
import { ok } from '../../test/support/api.js';
import { OAuthClient, Visit } from '../../test/support/oauth.js';
import type { TestServer } from '../../test/support/server.js';
import { dateOf } from '../traffic/day.js';
import { HOST } from '../traffic/site.js';
import type { Fixture } from './fixture.js';
import type { Call, Stopwatch } from './stopwatch.js';

const PASSWORD = 'a password for the benchmark';
const WEEK = { period: '7d' };
const TOP_PAGES = { metrics: ['visitors'], groupBy: ['path'] };
const PLAIN_READS = [
  '/api/health',
  '/script.js',
  '/.well-known/oauth-protected-resource',
  '/.well-known/oauth-protected-resource/mcp',
  '/api/auth/me',
  '/api/auth/session',
  '/api/people',
  '/api/connections',
  '/api/setup-runs',
  '~/members',
  '~/imports',
  '~/share-links',
];

export const tokenIn = ({ url }: { url: string }) => url.split('#')[1];

interface Scene extends Fixture {
  server: TestServer;
  stopwatch: Stopwatch;
  call: Call;
  word: string;
}

async function setupAndEvents({ call, projectId, dashboardId, key }: Scene) {
  const { items } = await call('GET ~/dashboards/{dashboardId}/widgets', { dashboardId });
  await call('GET ~/dashboards/{dashboardId}/widgets/{widgetId}', { dashboardId, widgetId: items[0].id });
  const { id: annotationId } = await call('create_annotation', { day: dateOf(0), text: 'Launch' });
  await call('GET ~/annotations/{annotationId}', { annotationId });
  await call('GET ~/items/{itemId}/history', { itemId: annotationId });
  await call('delete_annotation', { annotationId });
  await call('POST ~/panel', { ...WEEK, ...TOP_PAGES });
  await call('POST ~/widgets/preview', { ...WEEK, query: { type: 'stats', ...TOP_PAGES } });
  await call('POST /mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' }, { headers: key });
  await call('POST /api/events', { projectId, test: true, events: [{ type: 'pageview', url: `https://${HOST}/` }] });
}

async function projectsAndImports({ server, stopwatch, call, word, projectId }: Scene) {
  const other = await call('POST /api/projects', { name: word, domains: [HOST], timezone: 'UTC' });
  await call('DELETE ~', { projectId: other.id });
  await call('PATCH ~', { name: word });

  const api = server.admin.in({ id: projectId });
  const files = { 'website_event.csv': umamiCsv([{ created_at: '2025-03-01 10:00:00', hostname: HOST }]) };
  const { id } = await stopwatch.time('POST ~/imports', () => ok(upload(api, files, { dryRun: false })));
  await follow(api, { id });
  await call('GET ~/imports/{id}', { id });
  await call('DELETE ~/imports/{id}', { id });
}

async function people({ server, call, word }: Scene) {
  const account = { email: `${word}@example.com`, password: PASSWORD };
  const { id: personId } = await call('POST /api/people', { email: account.email });
  const token = tokenIn(await call('POST /api/people/{personId}/link', { personId }));
  await call('POST /api/auth/link/describe', { token }, { headers: {} });
  await call('POST /api/auth/link/accept', { token, password: PASSWORD, name: 'Editor' }, { headers: {} });
  await call('PATCH /api/people/{personId}', { personId, name: 'Viewer' });
  await call('POST ~/members', { email: account.email, role: 'editor' });
  await call('PATCH ~/members/{personId}', { personId, role: 'viewer' });

  await call('POST /api/auth/login', account, { headers: {} });
  const { headers } = await server.signIn(account);
  const { items } = await call('GET /api/auth/sessions', {}, { headers });
  await call('DELETE /api/auth/sessions/{sessionId}', { sessionId: items.find((one) => !one.current).id }, { headers });
  await call('PATCH /api/auth/me', { name: 'Analyst' }, { headers });
  await call('DELETE /api/auth/sessions', {}, { headers });
  const change = { currentPassword: PASSWORD, newPassword: `another ${PASSWORD}` };
  await call('POST /api/auth/password', change, await server.signIn(account));
  await call('POST /api/auth/logout', {}, { headers });
  await call('DELETE ~/members/{personId}', { personId });
  await call('DELETE /api/people/{personId}', { personId });
}

async function connections({ server, call, word, projectId }: Scene) {
  const grant = { projectIds: [projectId], access: 'read' };
  const [first, second] = [
    await call('POST /api/api-keys', { name: word, ...grant }),
    await call('POST /api/api-keys', { name: word, ...grant }),
  ];
  await call('PATCH /api/connections/{connectionId}', { connectionId: first.id, name: 'Renamed' });
  await call('DELETE /api/connections/{connectionId}', { connectionId: first.id });
  await call('DELETE /api/api-keys/{id}', { id: second.id });

  const client = await OAuthClient.register(server);
  for (const [answer, choice] of Object.entries({ approve: grant, deny: {} })) {
    const visit = new Visit(server.admin);
    const uid = (await visit.begin(client.authorizePath())).split('/').at(-1);
    await call('GET /api/oauth/consents/{uid}', { uid }, visit.api);
    await call(`POST /api/oauth/consents/{uid}/${answer}`, { uid, ...choice }, visit.api);
  }
}

async function sharing({ call, word, dashboardId }: Scene) {
  const overview = await call('POST ~/share-links', { name: word });
  const asReader = { headers: { 'X-Share-Token': tokenIn(overview) } };
  for (const path of ['', '/lock', '/realtime']) await call(`GET /api/share${path}`, {}, asReader);
  await call('GET /api/share/events', WEEK, asReader);
  for (const path of ['query', 'panel']) await call(`POST /api/share/${path}`, { ...WEEK, ...TOP_PAGES }, asReader);

  const locked = await call(
    'POST ~/share-links',
    { name: word, dashboardId, password: PASSWORD },
    { variant: 'locked' },
  );
  const headers = { 'X-Share-Token': tokenIn(locked) };
  const { pass } = await call('POST /api/share/unlock', { password: PASSWORD }, { headers });
  await call('GET /api/share/dashboard', WEEK, { headers: { ...headers, 'X-Share-Pass': pass } });
  for (const { id } of [overview, locked]) await call('DELETE ~/share-links/{shareLinkId}', { shareLinkId: id });
}

/** `word` must be new each time. */
export async function callOtherRoutes(server: TestServer, stopwatch: Stopwatch, fixture: Fixture, word: string) {
  const call = stopwatch.api(server.admin.headers);
  for (const path of PLAIN_READS) await call(`GET ${path}`);
  for (const calls of [setupAndEvents, projectsAndImports, people, connections, sharing]) {
    await calls({ ...fixture, server, stopwatch, call, word });
  }
}
