import fc from 'fast-check';
import { ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import { addKey, addPerson, PASSWORD, tokenOf } from '../support/people.js';
import { useServer } from '../support/server.js';

const server = useServer({ now: '2027-03-01T10:00:00Z' });

let shop, blog;
beforeEach(
  async () => void ([shop, blog] = [await server.createProject(), await server.createProject({ name: 'Blog' })]),
);

const annotate = (api, project) => api.in(project).post('/annotations', { day: '2027-03-01', text: 'Launch' });
const projectIdsOf = async ({ token }) =>
  (await server.call('auth/connections/connections.service#ConnectionsService', 'authenticate', token)).connection
    .projectIds;

describe('members', () => {
  it('are added by an owner if they have an account, and invited by an admin if not', async () => {
    const [owner, known] = [await addPerson(server, { role: 'owner', projects: [shop] }), await addPerson(server)];
    const add = (api, email) => api.in(shop).post('/members', { email, role: 'viewer' });
    expect(await ok(add(owner.api, known.email))).toMatchObject({ id: known.id, role: 'viewer', invitation: null });
    await add(owner.api, known.email).expect(400);
    await add(owner.api, 'viewer@example.com').expect(400);

    const { invitation } = await ok(add(server.admin, 'viewer@example.com'));
    // An owner must never get hold of a link, with which they could take over the account.
    expect(
      await ok(server.admin.in(blog).post('/members', { email: 'viewer@example.com', role: 'owner' })),
    ).toMatchObject({ invitation: null });
    const { items } = await ok(known.api.in(shop).get('/members'));
    expect(items.map(({ role, status }) => `${status} ${role}`)).toEqual([
      'active owner',
      'active owner',
      'active viewer',
      'invited viewer',
    ]);

    await ok(server.anonymous.post('/api/auth/link/accept', { token: tokenOf(invitation), password: PASSWORD }));
    const viewer = await server.signIn({ email: 'viewer@example.com', password: PASSWORD });
    expect((await ok(viewer.get('/api/projects'))).items).toMatchObject([
      { id: shop.id, role: 'viewer' },
      { id: blog.id, role: 'owner' },
    ]);
  });

  it('take their connections with them when they are demoted or removed', async () => {
    const editor = await addPerson(server, { projects: [shop, blog] });
    const [key, ingest] = [
      await addKey(server, editor.api, [shop, blog]),
      await addKey(server, editor.api, [shop], 'ingest'),
    ];
    await annotate(key.api, shop).expect(201);
    expect(await projectIdsOf(ingest)).toEqual([shop.id]);

    await ok(server.admin.in(shop).patch(`/members/${editor.id}`, { role: 'viewer' }));
    await annotate(key.api, shop).expect(403);
    await key.api.in(shop).get('/annotations').expect(200);
    expect(await projectIdsOf(ingest)).toEqual([]);
    await editor.api.post('/api/api-keys', { name: 'Server', projectIds: [shop.id], access: 'ingest' }).expect(403);

    await server.admin.in(shop).delete(`/members/${editor.id}`).expect(204);
    await key.api.in(shop).get('/annotations').expect(404);
    await ok(server.admin.in(shop).post('/members', { email: editor.email, role: 'editor' }));
    await key.api.in(shop).get('/annotations').expect(404);
    await annotate(key.api, blog).expect(201);
  });

  it("leave a demoted admin's connections only what their roles give", async () => {
    const admin = await addPerson(server, { role: 'viewer', projects: [blog], isAdmin: true });
    const key = await addKey(server, admin.api, [shop, blog]);
    await annotate(key.api, blog).expect(201);
    await ok(server.admin.patch(`/api/people/${admin.id}`, { isAdmin: false }));
    expect(await projectIdsOf(key)).toEqual([blog.id]);
    await annotate(key.api, blog).expect(403);
  });
});

describe('connections', () => {
  it('are seen and managed by their person and by admins only', async () => {
    const [editor, owner] = [
      await addPerson(server, { projects: [shop] }),
      await addPerson(server, { role: 'owner', projects: [shop] }),
    ];
    const key = await addKey(server, editor.api, [shop]);
    const listed = {
      id: key.id,
      kind: 'apiKey',
      name: 'Agent',
      client: null,
      access: 'write',
      projectIds: [shop.id],
      person: { id: editor.id, name: editor.name, email: editor.email },
      createdAt: '2027-03-01T10:00:00.000Z',
      lastUsedAt: null,
    };
    expect((await ok(editor.api.get('/api/connections'))).items).toEqual([listed]);
    expect((await ok(server.admin.get('/api/connections'))).items).toContainEqual(listed);
    expect((await ok(owner.api.get('/api/connections'))).items).toEqual([]);
    await owner.api.patch(`/api/connections/${key.id}`, { access: 'read' }).expect(404);
    await owner.api.delete(`/api/api-keys/${key.id}`).expect(404);
    await editor.api.post('/api/api-keys', { name: 'More', projectIds: [blog.id], access: 'read' }).expect(404);

    await editor.api.delete(`/api/api-keys/${key.id}`).expect(204);
    await key.api.get('/api/projects').expect(401);
  });

  it('can be narrowed, and never widened', async () => {
    const key = await server.connect([shop, blog]);
    const change = (body) => server.admin.patch(`/api/connections/${key.id}`, body);
    await change({ access: 'ingest' }).expect(400);
    await change({ name: 'Reader', access: 'read', projectIds: [blog.id] }).expect(200);
    await change({ access: 'write' }).expect(400);
    await change({ projectIds: [shop.id, blog.id] }).expect(400);
    await key.api.in(shop).get('').expect(404);
    await annotate(key.api, blog).expect(403);
  });

  it('have their last use written at most every five minutes', async () => {
    const key = await server.connect([shop]);
    const noted = [];
    for (const time of ['11:00:00', '11:04:59', '11:05:00']) {
      await server.setTime(`2027-03-01T${time}Z`);
      await key.api.get('/api/projects').expect(200);
      const { items } = await ok(server.admin.get('/api/connections'));
      noted.push(items.find(({ id }) => id === key.id).lastUsedAt.slice(11, 19));
    }
    expect(noted).toEqual(['11:00:00', '11:00:00', '11:05:00']);
  });
});

test('after any history, a connection has only what both its grant and its person have', async () => {
  const person = await addPerson(server, { projects: [shop] });
  const members = server.admin.in(shop);
  const steps = fc.array(fc.constantFrom('viewer', 'editor', 'owner', 'leave', 'promote', 'demote', 'narrow'), {
    maxLength: 6,
  });
  let role = 'editor';
  let isAdmin = false;
  const give = async (next) => {
    await ok(
      role
        ? members.patch(`/members/${person.id}`, { role: next })
        : members.post('/members', { email: person.email, role: next }),
    );
    role = next;
  };

  const property = fc.asyncProperty(steps, async (history) => {
    await give('editor');
    const key = await addKey(server, person.api, [shop]);
    let granted = 'write';
    for (const step of history) {
      if (step === 'narrow') {
        await ok(person.api.patch(`/api/connections/${key.id}`, { access: 'read' }));
        granted &&= 'read';
      } else if (step === 'promote' || step === 'demote') {
        isAdmin = step === 'promote';
        await ok(server.admin.patch(`/api/people/${person.id}`, { isAdmin }));
      } else if (step !== 'leave') {
        await give(step);
      } else if (role) {
        await ok(members.delete(`/members/${person.id}`));
        role = '';
        if (!isAdmin) granted = '';
      }
      const reads = Boolean(granted && (role || isAdmin));
      const writes = reads && granted === 'write' && (isAdmin || role !== 'viewer');
      expect([(await key.api.in(shop).get('')).ok, (await annotate(key.api, shop)).ok]).toEqual([reads, writes]);
    }
  });
  await fc.assert(property, { numRuns: 25 });
});

test('deleting a project leaves no row of it in any table, and the other projects alone', async () => {
  const key = await server.connect([shop, blog]);
  for (const project of [shop, blog]) {
    const conditions = [{ field: 'text', op: 'equals', value: 'Buy' }];
    const rule = await ok(key.api.in(project).post('/rules', { name: 'Buy', conditions }));
    const steps = [
      { type: 'page', path: '/' },
      { type: 'rule', ruleId: rule.id },
    ];
    await ok(key.api.in(project).post('/funnels', { name: 'Checkout', steps }));
    await ok(annotate(key.api, project));
  }
  // A closed day and an open one.
  for (const day of ['2027-03-02', '2027-03-03']) {
    await server.setTime(`${day}T12:00:00Z`);
    for (const project of [shop, blog]) await ok(postEvents(browserAt(server.anonymous), project, [view()]));
    await server.runJobs();
  }
  const tablesNaming = async ({ id }) => {
    const found = [];
    for (const { name } of await server.sql(
      `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`,
    )) {
      if ((await server.sql(`SELECT FROM "${name}" t WHERE strpos(t::text, $1) > 0 LIMIT 1`, [id])).length > 0)
        found.push(name);
    }
    return found;
  };
  const before = await tablesNaming(blog);
  expect(before).toEqual(expect.arrayContaining(['connection', 'member', 'open_event', 'project', 'rule']));

  await server.admin.in(shop).delete('').expect(204);
  await server.runJobs();
  expect(await tablesNaming(shop)).toEqual([]);
  expect(await tablesNaming(blog)).toEqual(before);
  await server.admin.in(shop).delete('').expect(404);
});
