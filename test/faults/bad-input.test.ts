// Nothing here lists routes or fields: they come from the running server, so new ones are covered as they come.
import fc from 'fast-check';
import { randomUUID } from 'node:crypto';
import { exampleBody } from '../auth/examples.js';
import { type Api, ok } from '../support/api.js';
import { connectAgent } from '../support/mcp.js';
import { OAuthClient, REDIRECT } from '../support/oauth.js';
import { addPerson } from '../support/people.js';
import { useServer } from '../support/server.js';
import { showing, Writer } from '../support/setup.js';
import { BROWSERS, click, custom, Traffic, view } from '../support/traffic.js';
import { awkwardText, Schemas } from './schemas.js';

const CASES = Number(process.env.FUZZ_CASES ?? 20);
const HANG_MS = 30_000;
const INTERNALS =
  /node_modules|\.[jt]s:\d+|\b(Type|Range|QueryFailed)Error\b|violates .*constraint|invalid input syntax/;
jest.setTimeout(15_000 * CASES);

const server = useServer({ now: '2027-03-01T10:00:00Z', env: { NODE_OPTIONS: '--max-old-space-size=256' } });
let document, routes, project, known, schemas: Schemas, caller: Api;

beforeAll(async () => {
  const traffic = await Traffic.start(server);
  project = traffic.project;
  const run = await new Writer(traffic.api).startRun();
  const rule = await run.rule();
  const [funnel, dashboard] = [await run.funnel(rule), await run.dashboard()];
  const widget = await run.widget(dashboard, 'Funnel', showing(funnel));
  const purchase = custom('/', 'purchase', { props: { plan: 'pro' }, revenue: { amount: 5, currency: 'EUR' } });
  const visit = [view('/'), click('/', 'Buy'), { ...click('/', 'Buy'), type: 'problem', kind: 'dead' }, purchase];
  await traffic.send('2027-03-01T10:00:00Z', 1, ...visit);
  await traffic.closeDays('2027-03-02T10:00:00Z');
  await traffic.send('2027-03-02T10:00:00Z', 1, ...visit);

  document = await ok(server.anonymous.get('/api/openapi.json'));
  routes = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })),
  );
  const items = { project, rule, funnel, dashboard, widget, run, setupRun: run };
  known = Object.fromEntries(Object.entries(items).map(([name, { id }]) => [`${name}Id`, id]));
  schemas = new Schemas(document, known);
  await replaceCaller();
});

/** Another admin than the one who sets things up, because some routes sign their caller out. */
async function replaceCaller() {
  const { url } = await ok(server.admin.in(project).post('/share-links', { name: 'Wiki' }));
  caller = (await addPerson(server, { isAdmin: true })).api.with({ 'X-Share-Token': new URL(url).hash.slice(1) });
}

const bodySchemaOf = ({ operation }) => operation.requestBody?.content['application/json']?.schema;
const parametersOf = ({ operation }, place) => {
  const parameters = operation.parameters.filter((parameter) => parameter.in === place);
  return {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
};
const asText = (value) =>
  Array.isArray(value) ? value.map(asText).join() : typeof value === 'string' ? value : JSON.stringify(value);
const asForm = (fields) =>
  new URLSearchParams(Object.entries(fields ?? {}).flatMap(([k, v]) => (v === undefined ? [] : [[k, asText(v)]])));

// So that rate limits do not answer in the routes' place.
let requests = 0;
const nextAddress = () => `203.0.113.${requests++ % 250}`;

async function send(method, path, { query = {}, body = undefined, headers = {} } = {}) {
  const isJson = typeof body === 'string';
  const response = await fetch(`${server.url}${path}?${asForm(query)}`, {
    method,
    body,
    headers: {
      ...caller.headers,
      'X-Forwarded-For': nextAddress(),
      ...(isJson && { 'Content-Type': 'application/json' }),
      ...headers,
    },
    redirect: 'manual',
    signal: AbortSignal.timeout(HANG_MS),
  });
  const text = await response.text();
  if (response.status === 401 && (await caller.get('/api/projects')).status === 401) await replaceCaller();
  return { status: response.status, text };
}

/** The route's path with the ids of things that exist: new ones from the examples, or else listed ones. */
async function realPath({ method, path }) {
  const isOwnProject = method !== 'GET' && path === '/api/projects/{projectId}';
  let filled = path.replace('{projectId}', isOwnProject ? (await server.createProject()).id : project.id);
  for (const { 0: parameter, 1: name, index } of path.matchAll(/\{(?!projectId)(\w+)\}/g)) {
    const list = filled.slice(0, filled.indexOf(parameter) - 1);
    const create = routes.find((route) => route.method === 'POST' && route.path === path.slice(0, index - 1));
    let id = method === 'DELETE' ? undefined : known[name];
    if (!id && create && bodySchemaOf(create)) {
      const example = exampleBody(document, create.operation);
      if (example.email) example.email = `${randomUUID()}@example.com`;
      id = (await caller.post(list, example)).body.id;
    }
    id ??= (await caller.get(list)).body.items?.at(-1)?.id;
    filled = filled.replace(parameter, id ?? randomUUID());
  }
  return filled;
}

const faultIn = (name, input, { status, text }) =>
  status >= 500 || (status >= 400 && INTERNALS.test(text))
    ? [`${name} ${JSON.stringify(input).slice(0, 400)} answered ${status} ${text.slice(0, 100)}`]
    : [];

test('no route fails, hangs or shows its insides', async () => {
  const faults = [];
  const succeeded = new Set();
  for (const route of routes) {
    const { method, path, operation } = route;
    const [querySchema, bodySchema] = [parametersOf(route, 'query'), bodySchemaOf(route)];
    const takesInput = operation.requestBody || Object.keys(querySchema.properties).length > 0;
    const inputs = fc.record({
      query: schemas.arbitrary(querySchema),
      json: bodySchema ? schemas.arbitrary(bodySchema) : fc.constant(undefined),
      file: fc.uint8Array({ maxLength: operation.requestBody && !bodySchema ? 200 : 0 }),
      run: fc.option(fc.constantFrom(known.runId, known.ruleId, 'x'), { freq: 2, nil: undefined }),
      segment: awkwardText,
    });
    const real = await realPath(route);
    for (const [index, input] of fc.sample(inputs, takesInput ? CASES : 3).entries()) {
      let body = JSON.stringify(input.json);
      if (input.file.length > 0) (body = new FormData()).set('file', new Blob([input.file]), input.segment);
      const isMisaddressed = index % 10 === 1;
      const segment = encodeURIComponent(input.segment.toWellFormed());
      const target = isMisaddressed ? real.replace(/[\da-f-]{36}(?!.*[\da-f-]{36})/, () => segment) : real;
      const headers = index % 5 === 2 && input.run ? { 'X-Setup-Run-ID': input.run } : {};
      const answer = await send(method, target, { query: input.query, body, headers });
      faults.push(...faultIn(`${method} ${target}`, input, answer));
      if (answer.status < 300) succeeded.add(`${method} ${path}`);
    }
  }
  expect(faults).toEqual([]);
  // Otherwise this would test only the validation.
  expect(succeeded.size).toBeGreaterThan(routes.length * 0.6);
});

test('no tool does, and no message to the MCP endpoint', async () => {
  const { token } = await server.connect([project]);
  const agent = await connectAgent(server.url, token);
  const faults = [];
  for (const { name, inputSchema } of (await agent.client.listTools()).tools) {
    for (const input of fc.sample(schemas.arbitrary(inputSchema), Math.ceil(CASES / 4))) {
      const { isError, content } = await agent.attempt(name, input);
      const text = content[0].text;
      if (isError && (INTERNALS.test(text) || /server failed/i.test(text))) faults.push({ name, input, text });
    }
  }
  await agent.client.close();

  const method = fc.constantFrom('initialize', 'tools/call', 'tools/list', 'prompts/get', 'ping', 'x');
  const name = fc.oneof(fc.constantFrom('get_project', 'create_rule'), awkwardText);
  const params = fc.oneof(fc.jsonValue(), fc.record({ name, arguments: fc.jsonValue() }));
  const message = fc.record({ jsonrpc: fc.constant('2.0'), id: fc.oneof(fc.nat(), fc.jsonValue()), method, params });
  const headers = { Authorization: `Bearer ${token}`, Accept: 'application/json, text/event-stream' };
  for (const input of fc.sample(fc.oneof(message, message, fc.array(message), fc.jsonValue()), CASES * 2)) {
    faults.push(...faultIn('/mcp', input, await send('POST', '/mcp', { body: JSON.stringify(input), headers })));
  }
  expect(faults).toEqual([]);
});

test('no OAuth endpoint does', async () => {
  const client = await OAuthClient.register(server);
  const { refresh_token } = await client.connect([project]);
  // One field at a time is bent. None becomes a web address, which the server would fetch.
  const bent = (fields, values = awkwardText) =>
    Object.keys(fields).flatMap((name) =>
      ['a\0b', '\ud800', ...fc.sample(values, Math.ceil(CASES / 5))].map((value) => ({ ...fields, [name]: value })),
    );
  const faults = [];

  const request = Object.fromEntries(new URL(client.authorizePath(), server.url).searchParams);
  for (const query of bent(request))
    faults.push(...faultIn('authorize', query, await send('GET', '/oauth/authorize', { query })));

  const client_id = client.id;
  const exchange = { client_id, code: 'x', code_verifier: client.verifier, redirect_uri: REDIRECT };
  for (const [path, fields] of [
    ['/oauth/token', { grant_type: 'authorization_code', ...exchange }],
    [
      '/oauth/token',
      { grant_type: 'refresh_token', client_id, refresh_token, scope: 'read', resource: request.resource },
    ],
    ['/oauth/revoke', { client_id, token: 'x', token_type_hint: 'access_token' }],
  ]) {
    for (const form of bent(fields))
      faults.push(...faultIn(path, form, await send('POST', path, { body: asForm(form) })));
  }

  const metadata = {
    client_name: 'Assistant',
    redirect_uris: [REDIRECT],
    scope: 'read',
    software_id: 'x',
    contacts: [],
  };
  for (const input of bent(metadata, fc.oneof(awkwardText, fc.array(awkwardText), fc.jsonValue()))) {
    faults.push(...faultIn('register', input, await send('POST', '/oauth/register', { body: JSON.stringify(input) })));
  }
  expect(faults).toEqual([]);
});

test('input just past any limit that the document states is refused, by name', async () => {
  const admitted = [];
  let tried = 0;
  // The events route shortens or drops single events instead.
  for (const route of routes.filter(({ path }) => path !== '/api/events')) {
    const example = exampleBody(document, route.operation);
    const attempts = [
      ...[...schemas.excesses(parametersOf(route, 'query'))].map(({ name, apply }) => ({ name, query: apply({}) })),
      ...[...schemas.excesses(bodySchemaOf(route) ?? {})].map(({ name, apply }) => ({ name, json: apply(example) })),
    ];
    const path = attempts.length > 0 && (await realPath(route));
    for (const { name, query, json = example } of attempts) {
      const { status, text } = await send(route.method, path, { query, body: JSON.stringify(json) });
      if (status !== 413 && (status !== 400 || !text.includes(name)))
        admitted.push(`${route.method} ${route.path} ${name}: ${status} ${text.slice(0, 200)}`);
      tried++;
    }
  }
  expect(admitted).toEqual([]);
  expect(tried).toBeGreaterThan(100);
});

describe('in 256 MB of heap', () => {
  // Normalizing sorts these marks, in quadratic time.
  const marks = (count) => `a${'\u0301'.repeat(count / 2)}${'\u0316'.repeat(count / 2)}`;
  const fields = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, 1]));
  const ruleWith = (more) => JSON.stringify({ name: 'Rule', conditions: [], ...more });

  test.each([
    ['a body of 20 MB', 413, () => ruleWith({ name: 'x'.repeat(20e6) })],
    ['90,000 nested lists', 400, () => `{"name":${'['.repeat(9e4)}${']'.repeat(9e4)}}`],
    ['a million nested lists', 413, () => `{"name":${'['.repeat(1e6)}${']'.repeat(1e6)}}`],
    ['90,000 fields', 400, () => ruleWith(fields(90_000))],
    ['600,000 objects', 413, () => ruleWith({ conditions: Array(600_000).fill({}) })],
    ['99,000 objects', 400, () => ruleWith({ conditions: Array(99_000).fill({}) })],
    ['a million combining marks', 400, () => ruleWith({ name: marks(1e6) })],
  ])('%s is refused, four at once', async (_, status, body) => {
    const path = `/api/projects/${project.id}/rules`;
    const answers = await Promise.all(
      Array(4)
        .fill(body())
        .map((body) => send('POST', path, { body })),
    );
    expect(answers.map((answer) => answer.status)).toEqual(Array(4).fill(status));
  });

  test('a stranger who sends 60 large bodies at once is refused each, and leaves room', async () => {
    const [path, body] = [`/api/projects/${project.id}/rules`, ruleWith({ conditions: Array(99_000).fill({}) })];
    const headers = { Cookie: 'tallyback_session=unknown' };
    const answers = await Promise.all(Array.from({ length: 60 }, () => send('POST', path, { body, headers })));
    expect(answers.filter(({ status }) => status !== 401 && status !== 503)).toEqual([]);
    expect((await send('POST', path, { body })).status).toBe(400);
  });

  test('an address or headers past 16 KB are refused', async () => {
    expect((await send('GET', '/api/projects', { query: { cursor: 'x'.repeat(17_000) } })).status).toBe(431);
  });

  test('the longest and most repetitive events are answered', async () => {
    const units = ['a', 'a@', 'a.', '1 ', '1-', '%25', '%', '/', '/a', '&a=', 'eyJ.', 'http://', '\u0301\u0316'];
    const answers = [];
    for (const text of [marks(120_000), ...units.map((unit) => ''.padEnd(120_000, unit))]) {
      const places = [
        ...[`/${text}`, `/?utm_source=${text}`, `/#/${text}`, `https://${text}.example.com/`].map((url) => view(url)),
        view('/', { referrer: `https://example.org/${text}` }),
        click('/', text),
        ...['tag', 'elementId', 'href', 'area', 'track'].map((field) => click('/', 'Buy', { [field]: text })),
        custom('/', text),
        custom('/', 'purchase', { props: { plan: text } }),
        custom('/', 'purchase', { props: { [text]: 'pro' } }),
      ];
      for (const event of places) {
        const headers = { 'User-Agent': BROWSERS.Firefox };
        const body = JSON.stringify({ projectId: project.id, events: [event] });
        answers.push((await send('POST', '/api/events', { body, headers })).status);
      }
    }
    expect(new Set(answers)).toEqual(new Set([202]));
  });
});

test('what was accepted can be closed and read, and nothing was logged as a failure', async () => {
  await ok(server.anonymous.get('/api/health'));
  await server.setTime('2027-03-03T10:00:00Z');
  await server.runJobs();
  await ok(server.admin.in(project).get('/overview', { period: '7d' }));
  expect(await server.sql(`SELECT day FROM project_day WHERE state <> 'closed'`)).toEqual([]);
  expect(server.output).not.toMatch(/ERROR|"level":"error"/);
});
