import { randomUUID } from 'node:crypto';
import { type Api, ok } from './api.js';
import type { TestServer } from './server.js';

export const PASSWORD = 'another password for tests';

export const tokenOf = (link: { url: string }) => new URL(link.url).hash.slice(1);

/** Someone new who has accepted their invitation and is signed in, with a role in each of the given projects. */
export async function addPerson(
  server: TestServer,
  { role = 'editor', projects = [] as { id: string }[], isAdmin = false, name = `The ${role}` } = {},
) {
  const email = `${role}-${randomUUID().slice(0, 8)}@example.com`;
  const { id, invitation } = await ok(server.admin.post('/api/people', { email, name, isAdmin }));
  for (const project of projects) await ok(server.admin.in(project).post('/members', { email, role }));
  const accepted = await server.anonymous
    .post('/api/auth/link/accept', { token: tokenOf(invitation), password: PASSWORD })
    .expect(200);
  const api = server.anonymous.with({ Cookie: accepted.get('Set-Cookie')![0].split(';')[0] });
  return { id, name, email, password: PASSWORD, api };
}

/** A new API key of any person's, and the API as that connection. */
export async function addKey(server: TestServer, person: Api, projects: { id: string }[], access = 'write') {
  const projectIds = projects.map(({ id }) => id);
  const { id, token } = await ok(person.post('/api/api-keys', { name: 'Agent', projectIds, access }));
  return { id, token, api: server.anonymous.with({ Authorization: `Bearer ${token}` }) };
}
