import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';

const server = useServer();

test.each([
  ['an unknown route', () => server.admin.get('/api/nothing'), 404, 'not_found'],
  ['a malformed id', () => server.admin.get('/api/projects/1'), 404, 'not_found'],
  ['a broken escape', () => server.admin.get('/api/projects/%E0%A4%A'), 400, 'invalid_input'],
  [
    'broken JSON',
    () => server.admin.request('post', '/api/projects').type('json').send('{"name":'),
    400,
    'invalid_input',
  ],
  ['a form for a body', () => server.admin.post('/api/projects', 'name=Shop'), 400, 'invalid_input'],
  [
    'JSON under another type, where no field is required',
    () => server.admin.request('patch', '/api/auth/me').type('form').send('{"name":"Admin"}'),
    400,
    'invalid_input',
  ],
  ['a body over 2 MB', () => server.admin.post('/api/projects', { name: 'x'.repeat(2_200_000) }), 413, 'too_large'],
  [
    'over 100,000 values',
    () => server.admin.post('/api/projects', { domains: Array(200_000).fill(1) }),
    413,
    'too_large',
  ],
  ['no credentials', () => server.anonymous.get('/api/projects'), 401, 'unauthenticated'],
])('%s is answered with problem details', async (_, request, status, code) => {
  const { body } = await request()
    .expect(status)
    .expect('Content-Type', /application\/problem\+json/);
  expect(body).toMatchObject({
    type: `urn:tallyback:${code}`,
    title: expect.any(String),
    status,
    code,
    detail: expect.any(String),
  });
});

describe('the OpenAPI document', () => {
  let document, operations;
  beforeAll(async () => {
    document = await ok(server.anonymous.get('/api/openapi.json'));
    operations = Object.entries(document.paths).flatMap(([path, item]) =>
      Object.entries(item).map(([method, operation]) => ({ name: `${method} ${path}`, ...operation })),
    );
  });
  const failing = (holds) => operations.filter((operation) => !holds(operation)).map(({ name }) => name);

  test('describes every route, with its errors', () => {
    expect(failing(({ summary, description }) => summary && description)).toEqual([]);
    expect(failing((operation) => operation['x-access'] === 'public' || operation.responses[401])).toEqual([]);
  });

  test('has an example for every JSON body', () => {
    const hasExample = (node) =>
      node.$ref
        ? hasExample(document.components.schemas[node.$ref.split('/').at(-1)])
        : Object.entries(node).some(
            ([key, value]) => key.startsWith('example') || (value?.constructor === Object && hasExample(value)),
          );
    const jsonBodyOf = ({ requestBody }) => requestBody?.content['application/json'];
    expect(failing((operation) => !jsonBodyOf(operation) || hasExample(jsonBodyOf(operation)))).toEqual([]);
  });

  test('offers the run header on every write to the setup', () => {
    const writesSetup =
      /^(post|patch|put|delete) .*\/(rules|funnels|dashboards|annotations|click-problems|setup)(\/(?!preview)|$)/;
    const takesHeader = ({ parameters }) => parameters.some(({ name }) => name === 'X-Setup-Run-ID');
    expect(failing((operation) => writesSetup.test(operation.name) === takesHeader(operation))).toEqual([]);
  });
});
