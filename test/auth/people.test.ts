import { ok } from '../support/api.js';
import { addKey, addPerson, PASSWORD, tokenOf } from '../support/people.js';
import { ADMIN, useServer } from '../support/server.js';

const server = useServer({ now: '2027-03-01T10:00:00Z' });

const accept = (link, body = {}) =>
  server.anonymous.post('/api/auth/link/accept', { token: tokenOf(link), password: PASSWORD, ...body });
const describeLink = (link) => server.anonymous.post('/api/auth/link/describe', { token: tokenOf(link) });
const login = ({ email, password }) => server.anonymous.post('/api/auth/login', { email, password });

describe('invitations', () => {
  it('let a person in once, with the token in the fragment', async () => {
    const invited = await ok(server.admin.post('/api/people', { email: ' New@Example.com ' }));
    expect(invited).toMatchObject({ email: 'new@example.com', status: 'invited', isAdmin: false });
    expect(invited.invitation.url).toMatch(new RegExp(`^${server.url}/invitation#[\\w-]{43}$`));
    await login({ email: invited.email, password: PASSWORD }).expect(401);
    expect(await ok(describeLink(invited.invitation))).toMatchObject({ kind: 'invitation', email: invited.email });

    await accept(invited.invitation, { password: 'short' }).expect(400);
    await accept(invited.invitation, { email: 'other@example.com' }).expect(400);
    const racing = await Promise.all([1, 2, 3].map(() => accept(invited.invitation, { name: 'Newcomer' })));
    expect(racing.map(({ status }) => status).sort()).toEqual([200, 404, 404]);

    expect(await ok(login({ email: 'NEW@example.com', password: PASSWORD }))).toMatchObject({ name: 'Newcomer' });
    const { items } = await ok(server.admin.get('/api/people'));
    expect(items).toContainEqual({
      id: invited.id,
      email: 'new@example.com',
      name: 'Newcomer',
      isAdmin: false,
      status: 'active',
      createdAt: '2027-03-01T10:00:00.000Z',
    });
  });

  it('refuse an address that has an account', async () => {
    const { body } = await server.admin.post('/api/people', { email: ADMIN.email }).expect(400);
    expect(body.errors).toEqual([{ field: 'email', message: 'already has an account' }]);
  });

  it('are replaced by a newer link, and expire after a week', async () => {
    const { id, invitation } = await ok(server.admin.post('/api/people', { email: 'late@example.com' }));
    const newer = await ok(server.admin.post(`/api/people/${id}/link`));
    await describeLink(invitation).expect(404);
    await server.setTime('2027-03-08T09:59:59Z');
    await describeLink(newer).expect(200);
    await server.setTime('2027-03-08T10:00:00Z');
    await accept(newer).expect(404);
  });
});

describe('resets', () => {
  it('end the sessions and the old password, only once the link is used', async () => {
    const person = await addPerson(server);
    const link = await ok(server.admin.post(`/api/people/${person.id}/link`));
    expect(link).toMatchObject({ kind: 'reset', url: expect.stringContaining('/reset#') });
    await person.api.get('/api/auth/me').expect(200);

    await accept(link, { password: 'a brand new password' }).expect(200);
    await person.api.get('/api/auth/me').expect(401);
    await login(person).expect(401);
    await login({ ...person, password: 'a brand new password' }).expect(200);
  });

  it('are void once the admin who issued them is demoted', async () => {
    const [issuer, person] = [await addPerson(server, { isAdmin: true }), await addPerson(server)];
    const link = await ok(issuer.api.post(`/api/people/${person.id}/link`));
    await ok(server.admin.patch(`/api/people/${issuer.id}`, { isAdmin: false }));
    await accept(link).expect(404);
    await issuer.api.get('/api/people').expect(403);
  });
});

describe('an account', () => {
  it('changes its name, and nothing that only admins may', async () => {
    const { api, id, email } = await addPerson(server);
    await ok(api.patch('/api/auth/me', { name: 'Renamed' }));
    await api.patch('/api/auth/me', { isAdmin: true }).expect(400);
    expect(await ok(api.get('/api/auth/me'))).toEqual({ id, email, name: 'Renamed', isAdmin: false });
  });

  it('changes its password given the old one, which ends its other sessions and its link', async () => {
    const person = await addPerson(server);
    const elsewhere = await server.signIn({ email: person.email, password: PASSWORD });
    const link = await ok(server.admin.post(`/api/people/${person.id}/link`));
    const newPassword = 'cafe\u0301 au lait';
    await person.api.post('/api/auth/password', { currentPassword: 'a guess', newPassword }).expect(400);
    await person.api.post('/api/auth/password', { currentPassword: PASSWORD, newPassword }).expect(204);

    await person.api.get('/api/auth/me').expect(200);
    await elsewhere.get('/api/auth/me').expect(401);
    await describeLink(link).expect(404);
    await login({ ...person, password: 'caf\u00e9 au lait' }).expect(200);
  });

  it('loses its sessions and connections when it is removed', async () => {
    const project = await server.createProject();
    const person = await addPerson(server, { projects: [project] });
    const key = await addKey(server, person.api, [project]);
    await server.admin.delete(`/api/people/${person.id}`).expect(204);
    await person.api.get('/api/projects').expect(401);
    await key.api.get('/api/projects').expect(401);
    await login(person).expect(401);
  });

  it('keeps no password and no token in the database', async () => {
    const person = await addPerson(server);
    const link = await ok(server.admin.post(`/api/people/${person.id}/link`));
    const rows = await server.sql(`SELECT p::text FROM person p UNION ALL SELECT s::text FROM session s
                                   UNION ALL SELECT l::text FROM one_time_link l`);
    const stored = JSON.stringify(rows);
    expect(stored).toContain('$argon2id$');
    for (const secret of [PASSWORD, tokenOf(link), person.api.headers.Cookie.split('=')[1]]) {
      expect(stored).not.toContain(secret);
      expect(stored).not.toContain(Buffer.from(secret).toString('hex'));
    }
  });
});

describe('the last admin', () => {
  it('stays, and an admin who is only invited is no replacement', async () => {
    const { id } = await ok(server.admin.get('/api/auth/me'));
    await ok(server.admin.post('/api/people', { email: 'second-admin@example.com', isAdmin: true }));
    await server.admin.patch(`/api/people/${id}`, { isAdmin: false }).expect(409);
    await server.admin.delete(`/api/people/${id}`).expect(409);
  });

  it('stays when two admins demote each other at once', async () => {
    const first = await ok(server.admin.get('/api/auth/me'));
    const second = await addPerson(server, { isAdmin: true });
    const answers = await Promise.all([
      server.admin.patch(`/api/people/${second.id}`, { isAdmin: false }),
      second.api.patch(`/api/people/${first.id}`, { isAdmin: false }),
    ]);
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
  });
});
