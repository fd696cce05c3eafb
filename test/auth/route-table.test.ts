// Nothing here names a feature's route: the table comes from the running server, so new routes are covered as they come.
import { randomUUID } from 'node:crypto';
import { mayReach, READ_ENDPOINTS, WRITE_ENDPOINTS } from '../../src/auth/scopes/connection-endpoints.js';
import { type Api, ok } from '../support/api.js';
import { OAuthClient } from '../support/oauth.js';
import { addKey, addPerson } from '../support/people.js';
import { useServer } from '../support/server.js';
import { exampleBody } from './examples.js';

jest.setTimeout(300_000);

const server = useServer();

const ROLES = ['viewer', 'editor', 'owner'];
const ACCESS = ['public', 'signedIn', 'connection', 'admin', ...ROLES];
const PROJECT = '/api/projects/:projectId';
/** Swagger UI's own files, which @nestjs/swagger puts straight on Express. */
const SWAGGER = /^GET \/api\/(docs(\/|$)|openapi\.json$)/;

let document, operations, expressRoutes, routes;

beforeAll(async () => {
  document = await ok(server.anonymous.get('/api/openapi.json'));
  operations = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({
      endpoint: `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ':$1')}`,
      access: operation['x-access'],
      operation,
    })),
  );
  expressRoutes = (await server.call('../test/auth/in-server', 'listExpressRoutes')).filter(
    ({ endpoint }) => !SWAGGER.test(endpoint),
  );
  const undocumented = expressRoutes.filter(({ endpoint }) => !operations.some((other) => other.endpoint === endpoint));
  routes = [...operations, ...undocumented].map((route) => {
    const [method, path] = route.endpoint.split(' ');
    return { ...route, method, path };
  });
});

const fill = (path, ids) => path.replace(/:(\w+)/g, (_, name) => ids[name] ?? randomUUID());

/** With `fetch`, so that an answer that streams is not waited for. */
async function send(api: Api, method, path, body?) {
  const response = await fetch(server.url + path, {
    method,
    redirect: 'manual',
    headers: { ...api.headers, ...(body && { 'Content-Type': 'application/json' }) },
    body: body && JSON.stringify(body),
  });
  const isJson = response.headers.get('Content-Type')?.includes('json');
  return { status: response.status, body: await (isJson ? response.json() : response.body?.cancel()) };
}

test('every operation and every Express route declares its access, and they agree', () => {
  expect(expressRoutes.map(({ endpoint }) => endpoint)).toContain('POST /mcp');
  expect([...operations, ...expressRoutes].filter(({ access }) => !ACCESS.includes(access))).toEqual([]);
  const disagreeing = expressRoutes.filter(({ endpoint, access }) =>
    operations.some((other) => other.endpoint === endpoint && other.access !== access),
  );
  expect(disagreeing).toEqual([]);
});

test('a route asks for a role exactly if it is below a project, and for more than a viewer if connections write with it', () => {
  const misdeclared = routes.filter(({ path, access }) => path.startsWith(PROJECT) !== ROLES.includes(access));
  expect(misdeclared.map(({ endpoint }) => endpoint)).toEqual([]);
  const writes = routes.filter(({ endpoint }) => WRITE_ENDPOINTS.includes(endpoint));
  expect(writes.filter(({ access }) => access !== 'editor').map(({ endpoint }) => endpoint)).toEqual([]);
  const reads = routes.filter(({ endpoint }) => READ_ENDPOINTS.includes(endpoint));
  expect(
    reads.filter(({ access }) => !['viewer', 'signedIn'].includes(access)).map(({ endpoint }) => endpoint),
  ).toEqual([]);
});

/** A project, and every kind of caller with what is true of them there. */
async function createWorld() {
  const [project, other] = [await server.createProject(), await server.createProject()];
  const person = async (role, projects = [project], isAdmin = false) =>
    (await addPerson(server, { role, projects, isAdmin })).api;
  const [viewer, editor, owner] = [await person('viewer'), await person('editor'), await person('owner')];
  const [outsider, admin] = [await person('owner', [other]), await person('owner', [], true)];
  const key = async (holder, access, projects = [project]) => (await addKey(server, holder, projects, access)).api;
  const client = await OAuthClient.register(server);
  const grant = async (holder, access, projects = [project]) =>
    (await client.connect(projects, { person: holder, access })).api;
  const revoked = await addKey(server, admin, [project]);
  await ok(admin.delete(`/api/connections/${revoked.id}`));

  const ofAdmin = { role: 'owner', isAdmin: true };
  const callers = {
    nobody: { api: server.anonymous, unknown: true },
    'a revoked key': { api: revoked.api, unknown: true },
    "a revoked key with an admin's cookie": { api: revoked.api.with(admin.headers), unknown: true },
    "another project's owner": { api: outsider },
    'a viewer': { api: viewer, role: 'viewer' },
    'an editor': { api: editor, role: 'editor' },
    'an owner': { api: owner, role: 'owner' },
    'an admin': { api: admin, ...ofAdmin },
    "an admin's read key": { api: await key(admin, 'read'), connection: 'read', ...ofAdmin },
    "an admin's write key": { api: await key(admin, 'write'), connection: 'write', ...ofAdmin },
    "an admin's ingest key": { api: await key(admin, 'ingest'), connection: 'ingest', ...ofAdmin },
    "an admin's write key for another project": { api: await key(admin, 'write', [other]), connection: 'write' },
    "a viewer's write key": { api: await key(viewer, 'write'), connection: 'write', role: 'viewer' },
    "an editor's OAuth grant to read": { api: await grant(editor, 'read'), connection: 'read', role: 'editor' },
    "an editor's OAuth grant to write": { api: await grant(editor, 'write'), connection: 'write', role: 'editor' },
    "a viewer's OAuth grant to write": { api: await grant(viewer, 'write'), connection: 'write', role: 'viewer' },
    "an admin's OAuth grant for another project": { api: await grant(admin, 'write', [other]), connection: 'write' },
  };
  const isIntact = async () => {
    const checks = [...[viewer, editor, owner, admin].map((api) => api.in(project)), outsider.in(other)].map((api) =>
      api.get(''),
    );
    return (await Promise.all(checks)).every(({ status }) => status === 200);
  };
  return { project, callers, isIntact };
}

function expectedAnswer({ endpoint, access }, { unknown, connection, role, isAdmin }) {
  if (access === 'public') return 'admitted';
  if (unknown || (access === 'connection' && !connection)) return 'unauthenticated';
  if (connection && !mayReach(connection, endpoint)) return 'forbidden';
  if (access === 'admin' && !isAdmin) return 'forbidden';
  if (!ROLES.includes(access)) return 'admitted';
  if (!role) return 'no such project';
  return ROLES.indexOf(role) < ROLES.indexOf(access) ? 'forbidden' : 'admitted';
}

test('every route answers every kind of caller as its access says', async () => {
  const absent = (await server.admin.in({ id: randomUUID() }).get('').expect(404)).body;
  // A caller who is let in mostly goes on to fail on the made-up ids and body, and so changes nothing.
  const meaningOf = ({ status, body }) => {
    if (status >= 500) return `failure ${status}`;
    if (status === 401 || status === 403) return body.code;
    return status === 404 && body?.detail === absent.detail ? 'no such project' : 'admitted';
  };

  let world = await createWorld();
  const wrong = [];
  for (const route of routes) {
    for (const name of Object.keys(world.callers)) {
      const caller = world.callers[name];
      // A public route that takes a key, as the one for events does, judges the key itself.
      if (route.access === 'public' && caller.api.headers.Authorization && mayReach('ingest', route.endpoint)) continue;
      const body = ['GET', 'HEAD'].includes(route.method) ? undefined : { madeUp: true };
      const answer = await send(caller.api, route.method, fill(route.path, { projectId: world.project.id }), body);
      const [got, expected] = [meaningOf(answer), expectedAnswer(route, caller)];
      if (got !== expected) wrong.push(`${route.endpoint} as ${name}: ${got}, not ${expected}`);
      if (body && answer.status < 300 && !(await world.isIntact())) world = await createWorld();
    }
  }
  expect(wrong).toEqual([]);
});

test("no route finds another project's item, even for an admin who may see both", async () => {
  const [own, other] = [await server.createProject(), await server.createProject()];

  /** Creates what the path's parameters name, from the documented examples. Nothing if one cannot be made that way. */
  async function createItems(project, path) {
    const ids = { projectId: project.id };
    for (const { 1: name, index } of [...path.matchAll(/\/:(\w+)/g)].slice(1)) {
      const create = routes.find(({ endpoint }) => endpoint === `POST ${path.slice(0, index)}`);
      const example = create?.operation && exampleBody(document, create.operation);
      if (!example) return undefined;
      if (example.email) example.email = `${randomUUID()}@example.com`;
      const { status, body } = await send(server.admin, 'POST', fill(create.path, ids), example);
      if (status !== 201) return undefined;
      ids[name] = body.id;
    }
    return ids;
  }

  const tried = [];
  const wrong = [];
  for (const { endpoint, method, path, operation } of routes.filter((route) => route.path.startsWith(`${PROJECT}/`))) {
    const [, ...names] = [...path.matchAll(/:(\w+)/g)].map((match) => match[1]);
    const [ours, theirs] = names.length > 0 ? [await createItems(own, path), await createItems(other, path)] : [];
    if (!ours || !theirs) continue;
    const attempt = async (ids) =>
      (await send(server.admin, method, fill(path, ids), exampleBody(document, operation ?? {}))).status;

    const mixes = [{ ...theirs, projectId: own.id }, ...names.map((name) => ({ ...ours, [name]: theirs[name] }))];
    const statuses = [];
    for (const ids of mixes) statuses.push(await attempt(ids));
    // The same call with matching ids shows that the refusals were about the ids. If it is a 400, its example is.
    const control = await attempt(theirs);
    if (control < 300) tried.push(endpoint);
    if (control === 404 || statuses.some((status) => status !== 404 && !(status === 400 && control === 400))) {
      wrong.push(`${endpoint}: ${statuses} with mixed ids, ${control} with matching ones`);
    }
  }
  expect(wrong).toEqual([]);
  expect(tried).toEqual(
    expect.arrayContaining([
      `PATCH ${PROJECT}/members/:personId`,
      `DELETE ${PROJECT}/rules/:ruleId`,
      `POST ${PROJECT}/setup-runs/:setupRunId/undo`,
    ]),
  );
});
