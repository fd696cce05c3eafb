import { ok } from '../support/api.js';
import { OAuthClient, Visit } from '../support/oauth.js';
import { ADMIN, TestServer } from '../support/server.js';
import { createDatabase, onPostgres } from '../support/test-database.js';

const PUBLIC_URL = 'https://stats.example.com';

// The embedded database takes one process, so there the second server starts once the first has stopped.
test('servers on one database, behind an https proxy, share keys, requests to connect and failed attempts', async () => {
  const database = await createDatabase();
  const [first, second] = [1, 2].map(() => new TestServer({ database, env: { PUBLIC_URL } }));
  try {
    await Promise.all([first.start(), onPostgres && second.start()]);
    const project = await first.createProject();
    const keys = await ok(first.anonymous.get('/oauth/jwks'));
    expect(keys.keys).toEqual([expect.not.objectContaining({ d: expect.anything() })]);

    const signedIn = await first.anonymous.post('/api/auth/login', ADMIN);
    expect(signedIn.get('Set-Cookie')[0]).toContain('; Secure');
    expect(signedIn.get('Strict-Transport-Security')).toMatch(/^max-age=\d+$/);

    const guess = { email: 'nobody@example.com', password: 'a guess' };
    for (let attempt = 0; attempt < 10; attempt++) await first.anonymous.post('/api/auth/login', guess).expect(401);

    const client = await OAuthClient.register(first);
    const visit = new Visit(first.admin);
    const consent = await visit.begin(client.authorizePath({ resource: `${PUBLIC_URL}/mcp` }));

    if (!onPostgres) await first.halt().then(() => second.start());
    await second.anonymous.post('/api/auth/login', guess).expect(429);
    expect(await ok(second.anonymous.get('/oauth/jwks'))).toEqual(keys);
    visit.person = second.admin;
    const callback = await visit.answer(consent, { projectIds: [project.id], access: 'read' });
    expect(callback.searchParams.get('iss')).toBe(PUBLIC_URL);
    const moved = new OAuthClient(second, client.id);
    const tokens = await ok(moved.exchange(callback, { code_verifier: client.verifier }));
    await moved.apiWith(tokens).in(project).get('').expect(200);
  } finally {
    await Promise.all([first.stop(), second.stop()]);
    await database.drop();
  }
});
