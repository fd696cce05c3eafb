import { ok } from '../support/api.js';
import { addPerson, PASSWORD } from '../support/people.js';
import { ADMIN, useServer } from '../support/server.js';

const server = useServer({ now: '2027-03-01T10:00:00Z' });

const login = (email, password, address = '203.0.113.1') =>
  server.anonymous.with({ 'X-Forwarded-For': address }).post('/api/auth/login', { email, password });
const countOf = (answers, status) => answers.filter((answer) => answer.status === status).length;
const times = (count, request) => Promise.all(Array.from({ length: count }, (_, index) => request(index)));

describe('throttling', () => {
  it('treats an account and an unknown address alike, even when the guesses come at once', async () => {
    const { email } = await addPerson(server);
    const answersFor = async (address) =>
      (await times(14, () => login(address, 'a guess')))
        .map(({ status, body, headers }) => ({ status, body, retryAfter: headers['retry-after'] }))
        .sort((a, b) => a.status - b.status);
    const answers = await answersFor(email);
    expect([countOf(answers, 401), countOf(answers, 429)]).toEqual([10, 4]);
    expect(await answersFor('nobody@example.com')).toEqual(answers);

    await login(email.toUpperCase(), PASSWORD).expect(429).expect('Retry-After', '900');
    await login(email, PASSWORD, '203.0.113.2').expect(200);
    await server.setTime('2027-03-01T10:15:00Z');
    await login(email, PASSWORD).expect(200);
  });

  it('counts only failures', async () => {
    for (let attempt = 0; attempt < 12; attempt++) await login(ADMIN.email, ADMIN.password).expect(200);
  });

  it('limits guesses at one account from many networks, but lets no single one lock it', async () => {
    const { email } = await addPerson(server);
    await times(60, () => login(email, 'a guess', '198.51.100.200'));
    await login(email, PASSWORD).expect(200);
    expect(countOf(await times(45, (index) => login(email, 'a guess', `198.51.100.${index}`)), 401)).toBe(40);
  });

  it('limits guesses at many accounts from one network, and keeps neither of them', async () => {
    const answers = await times(105, (index) => login(`user-${index}@example.com`, 'a guess', `2001:db8::${index}`));
    expect([countOf(answers, 401), countOf(answers, 429)]).toEqual([100, 5]);
    const kept = JSON.stringify(await server.sql(`SELECT encode(key, 'escape') FROM throttle`)) + server.output;
    expect(kept).not.toMatch(/example\.com|2001:db8|203\.0\.113/);
  });

  it('covers the password that a signed-in person is asked for', async () => {
    const { api } = await addPerson(server);
    const guess = () => api.post('/api/auth/password', { currentPassword: 'a guess', newPassword: 'a new password' });
    expect(countOf(await times(11, guess), 429)).toBe(1);
  });
});

describe('sessions', () => {
  it('come in a cookie that scripts cannot read, and end on signing out', async () => {
    const [cookie] = (await login(ADMIN.email, ADMIN.password)).get('Set-Cookie');
    expect(cookie).toMatch(/HttpOnly; SameSite=Lax$/);
    const api = server.anonymous.with({ Cookie: cookie.split(';')[0] });
    await api
      .post('/api/auth/logout')
      .expect(204)
      .expect('Set-Cookie', /^tallyback_session=;/);
    await api.get('/api/auth/me').expect(401);
  });

  it('are listed and ended by their own person only', async () => {
    const { api, email } = await addPerson(server);
    const firefox = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';
    const laptop = await server.signIn({ email, password: PASSWORD });
    await login(email, PASSWORD).set('User-Agent', firefox).expect(200);
    const { items } = await ok(api.get('/api/auth/sessions'));
    expect(items).toMatchObject([
      { browser: 'Firefox on Linux', current: false },
      { current: false },
      { current: true },
    ]);

    await server.admin.delete(`/api/auth/sessions/${items[1].id}`).expect(404);
    await api.delete(`/api/auth/sessions/${items[1].id}`).expect(204);
    await laptop.get('/api/auth/me').expect(401);
    await api.delete('/api/auth/sessions').expect(204);
    expect((await ok(api.get('/api/auth/sessions'))).items).toEqual([items[2]]);
    await server.admin.get('/api/auth/me').expect(200);
  });

  it('expire after 30 days', async () => {
    await server.setTime('2027-04-01T00:00:00Z');
    const { api } = await addPerson(server);
    await server.setTime('2027-04-30T23:59:59Z');
    expect((await ok(api.get('/api/auth/sessions'))).items).toMatchObject([{ lastUsedAt: '2027-04-30T23:59:59.000Z' }]);
    await server.setTime('2027-05-01T00:00:00Z');
    await api.get('/api/auth/me').expect(401);
  });
});

describe('a write with the cookie', () => {
  const rename = (headers) => server.admin.with(headers).patch('/api/auth/me', { name: 'Admin' });

  it.each([
    ['another site', { Origin: 'https://other.example', 'Sec-Fetch-Site': 'cross-site' }],
    ['a sibling subdomain or port', { Origin: 'http://127.0.0.1:1', 'Sec-Fetch-Site': 'same-site' }],
    ['another site over plain http', { Origin: 'http://other.example' }],
    ['a sandboxed frame', { Origin: 'null' }],
  ])('is refused from %s, and so is signing in or out', async (_, headers) => {
    await rename(headers).expect(403);
    await server.anonymous.with(headers).post('/api/auth/login', ADMIN).expect(403);
    await server.admin.with(headers).post('/api/auth/logout').expect(403);
    await server.admin.with(headers).get('/api/auth/me').expect(200);
  });

  it.each([
    ['a program', {}],
    ['our own page under another name', { Origin: 'http://localhost:3000', 'Sec-Fetch-Site': 'same-origin' }],
    ['our own page over plain http', { Origin: 'http://stats.lan:3000', Host: 'stats.lan:3000' }],
  ])('is accepted from %s', (_, headers) => rename(headers).expect(200));
});

test('pages get a strict policy that works on plain http, and the tracker loads from anywhere', async () => {
  const { headers } = await server.anonymous.get('/sign-in').expect(200);
  const policy = headers['content-security-policy'].split(';');
  expect(policy).toEqual(expect.arrayContaining(["default-src 'self'", "script-src 'self'", "frame-ancestors 'none'"]));
  expect(policy).not.toContain('upgrade-insecure-requests');
  expect(headers).toMatchObject({ 'x-content-type-options': 'nosniff', 'cross-origin-resource-policy': 'same-origin' });
  expect(headers['strict-transport-security']).toBeUndefined();
  await server.anonymous.get('/script.js').expect('Cross-Origin-Resource-Policy', 'cross-origin');
  await server.admin.get('/api/auth/me').expect('Cache-Control', 'no-store');
});
