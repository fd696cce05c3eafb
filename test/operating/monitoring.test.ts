import fc from 'fast-check';
import { redact } from '../../src/platform/logging/redact.js';
import { browserAt, postEvents, view } from '../support/events.js';
import { useServer } from '../support/server.js';

const METRICS_TOKEN = 'a-token-for-prometheus';
const server = useServer({ env: { METRICS_TOKEN }, now: '2027-03-01T10:00:00Z' });

const entries = () => server.output.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));

async function entriesFor(response, count = 1) {
  const find = () => entries().filter(({ requestId }) => requestId === response.get('X-Request-ID'));
  for (let tries = 0; find().length < count && tries < 1000; tries++) await new Promise((done) => setTimeout(done, 20));
  return find();
}

test('a request is logged by its route and id, without its URL, token or address', async () => {
  const project = await server.createProject();
  const { api, token } = await server.connect([project]);
  const event = await postEvents(browserAt(server.anonymous), project, [view('/private-page')]).expect(202);
  await server.anonymous.get('/api/private-path').expect(404);
  const response = await browserAt(api).in(project).get('/rules', { cursor: 'private-query' }).expect(400);

  expect(await entriesFor(response)).toEqual([
    {
      time: '2027-03-01T10:00:00.000Z',
      level: 'INFO',
      message: 'request',
      requestId: expect.any(String),
      method: 'GET',
      route: '/api/projects/:projectId/rules',
      status: 400,
      ms: expect.any(Number),
    },
  ]);
  expect(server.output).not.toMatch(/private-|203\.0\.113|127\.0\.0\.1|Mozilla/);
  expect(server.output).not.toContain(token);
  expect(event.get('X-Request-ID')).toBeTruthy();
  expect(await entriesFor(event, 0)).toEqual([]);
});

test("a database error is logged under its request's id, without the value that it quotes", async () => {
  const project = await server.createProject();
  await server.sql(`ALTER TABLE dashboard ADD CONSTRAINT broken CHECK (name::integer > 0) NOT VALID`);
  const response = await server.admin.in(project).post('/dashboards', { name: 'A private name' }).expect(500);

  expect(await entriesFor(response, 2)).toMatchObject([
    {
      level: 'ERROR',
      message: expect.stringContaining('invalid input syntax for type integer: [redacted]'),
      stack: expect.stringContaining(' at '),
    },
    { level: 'INFO', status: 500 },
  ]);
  expect(server.output).not.toContain('A private name');
});

test('events that cannot be stored are logged without their text', async () => {
  const project = await server.createProject();
  await server.sql(`ALTER TABLE open_event ADD CONSTRAINT broken CHECK (path::integer > 0) NOT VALID`);
  const response = await postEvents(browserAt(server.anonymous), project, [view('/visitors-page')]).expect(500);
  await server.sql('ALTER TABLE open_event DROP CONSTRAINT broken');

  expect(await entriesFor(response)).toMatchObject([{ route: '/api/events', status: 500 }]);
  expect(entries().findLast(({ level }) => level === 'ERROR').stack).toContain('open-events.js');
  expect(server.output).not.toContain('visitors-page');
});

test('nothing of a quoted value survives, whatever it holds', () => {
  const piece = fc.constantFrom('"', "'", '\n    at ', ' table "', 'LEAK', ' ', '\\');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const stack = `error: bad value in column "path": "${pieces.join('')}"\n    at run (file:///app/a.js:1:2)`;
      expect(redact(stack)).toBe('error: bad value in column "path": [redacted]\n    at run (file:///app/a.js:1:2)');
    }),
  );
});

test.each([
  '203.0.113.7',
  '2001:db8::7',
  '::1',
  'editor@example.com',
  'https://example.com/a?token=b',
  'postgres://user:password@host/database',
  'tb_Q3vX9aLk2mZ7pR1sT8uW4yB6nC0dE5fG-hJ_iKoMqS',
])('%s is not logged', (value) => {
  expect(redact(`Failed for ${value} again`)).toBe('Failed for [redacted] again');
});

test('metrics need their token, and count requests by route', async () => {
  const scrape = (token: string) => server.anonymous.with({ Authorization: `Bearer ${token}` }).get('/metrics');
  await server.admin.get('/metrics').expect(401);
  await scrape(`${METRICS_TOKEN}x`).expect(401);

  await postEvents(browserAt(server.anonymous), await server.createProject(), [view()]).expect(202);
  await server.anonymous.get('/script.js').expect(200);
  await server.anonymous.get('/unknown-page');
  const { text } = await scrape(METRICS_TOKEN)
    .expect(200)
    .expect('Content-Type', /^text\/plain/);
  expect(text).toContain('_duration_seconds_count{method="GET",route="/script.js",status="200"} 1\n');
  expect(text).toMatch(/_duration_seconds_count\{method="POST",route="\/api\/events",status="202"\} [1-9]/);
  expect(text).toContain('tallyback_database_up 1\n');
  expect(text).toContain('tallyback_oldest_open_day_age_seconds 36000\n');
  expect(text).toMatch(/tallyback_database_size_bytes [1-9]/);
  expect(text).toContain('process_resident_memory_bytes');
  expect(text).not.toContain('unknown-page');
});
