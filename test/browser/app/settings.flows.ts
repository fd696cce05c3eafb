import type { Page } from 'playwright-core';
import { ok } from '../../support/api.js';
import { addPerson, PASSWORD, tokenOf } from '../../support/people.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { eventually } from '../tracker/site.js';
import { button } from './changes-screen.js';

const refusal = { expectedErrors: /status of 400/ };
const settingsOf = (project: { id: string }, page = '') => `/projects/${project.id}/settings${page}`;
const section = (page: Page, name: string) => page.getByRole('region', { name });
const inDialog = (page: Page, name: string) => button(page.getByRole('dialog'), name);

async function choose(page: Page, row: string, action: string) {
  await button(page, `Actions for ${row}`).click();
  await page.getByRole('menuitem', { name: action }).click();
}

async function copy(page: Page, label: string) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await button(page, `Copy ${label}`).click();
  return eventually(() => page.evaluate(() => navigator.clipboard.readText()));
}

test('project settings send only what was edited, and show a refusal at its field', async () => {
  const project = await server.createProject();
  const api = server.admin.in(project);
  const page = await open(settingsOf(project), refusal);
  await page.getByLabel('Name', { exact: true }).fill('Web shop');
  await ok(api.patch('', { domains: ['other.example'] }));
  await button(section(page, 'Site'), 'Save').click();
  await button(page, 'Switch project: Web shop').waitFor();
  await section(page, 'Site').getByText('other.example').waitFor();

  const addresses = page.getByRole('combobox', { name: 'Excluded addresses' });
  await addresses.fill('the-office');
  await addresses.press('Enter');
  await button(section(page, 'What is collected'), 'Save').click();
  await page.getByText('must be an IP address').waitFor();
  await checkLooks(page, 'general');

  await addresses.press('Backspace');
  await addresses.fill('203.0.113.0/24');
  const saved = page.waitForResponse((response) => response.request().method() === 'PATCH');
  await button(section(page, 'What is collected'), 'Save').click();
  expect(await (await saved).json()).toMatchObject({
    name: 'Web shop',
    domains: ['other.example'],
    excludedAddresses: ['203.0.113.0/24'],
  });
});

test('a project is deleted only once its name is typed', async () => {
  const project = await server.createProject({ name: 'Old site' });
  const page = await open(settingsOf(project));
  await button(page, 'Delete project…').click();
  expect(await inDialog(page, 'Delete project').isDisabled()).toBe(true);
  await page.getByLabel("Type the project's name").fill('Old site');
  await checkLooks(page, 'delete-project');
  await inDialog(page, 'Delete project').click();
  await page.getByText('Deleted Old site.').waitFor();
  await server.admin.in(project).get('').expect(404);
});

test('an admin sets a limit, which an editor can only read', async () => {
  const project = await server.createProject();
  const page = await open(settingsOf(project, '/limits'));
  await page.getByLabel('Funnels').fill('3');
  await button(page, 'Save').click();
  await page.getByText('Saved.').waitFor();
  await checkLooks(page, 'limits');

  const asEditor = await open(settingsOf(project, '/limits'), {
    as: (await addPerson(server, { projects: [project] })).api,
  });
  expect(await asEditor.getByLabel('Funnels').inputValue()).toBe('3');
  expect(await asEditor.getByLabel('Funnels').isEditable()).toBe(false);
  await asEditor.getByRole('link', { name: 'General' }).click();
  await asEditor.getByText("Only the project's owners can change").waitFor();
  expect(await asEditor.getByRole('button', { name: /Save|Delete/ }).count()).toBe(0);
  await asEditor.goto('/settings/people');
  await asEditor.getByText('Only admins can manage people').waitFor();
});

test('a member is invited by a link that works, given another role, and removed', async () => {
  const project = await server.createProject();
  const page = await open(settingsOf(project, '/members'));
  await button(page, 'Add member').click();
  await page.getByLabel('Email address').fill('editor@example.com');
  await page.getByRole('radio', { name: 'Editor' }).check();
  await checkLooks(page, 'add-member');
  await inDialog(page, 'Add member').click();

  const token = tokenOf({ url: await copy(page, 'link') });
  await checkLooks(page, 'invitation');
  await ok(server.anonymous.post('/api/auth/link/accept', { token, password: PASSWORD, name: 'The editor' }));
  const member = (await server.signIn({ email: 'editor@example.com', password: PASSWORD })).in(project);
  expect((await ok(member.get(''))).role).toBe('editor');

  await addPerson(server, { role: 'owner', projects: [project] });
  await page.reload();
  await page.getByLabel('Role of The editor').selectOption('Viewer');
  await page.getByText('The editor is now a viewer.').waitFor();
  expect((await ok(member.get(''))).role).toBe('viewer');
  await checkLooks(page, 'members');

  await button(page, 'Remove The editor').click();
  await inDialog(page, 'Remove member').click();
  await page.getByText('editor@example.com', { exact: true }).waitFor({ state: 'detached' });
  await member.get('').expect(404);
});

test('an owner who removes themselves leaves the project’s pages', async () => {
  const project = await server.createProject();
  const owner = () => addPerson(server, { role: 'owner', projects: [project] });
  await owner();
  const { api, email } = await owner();
  const page = await open(settingsOf(project, '/members'), { as: api });
  await button(page.getByRole('listitem').filter({ hasText: email }), /^Remove/).click();
  await inDialog(page, 'Remove member').click();
  await page.getByText("Ask an admin or a project's owner to add you.").waitFor();
});

test('an admin invites, promotes and removes a person', async () => {
  const page = await open('/settings/people');
  await button(page, 'Invite someone').click();
  await page.getByLabel('Email address').fill('colleague@example.com');
  await page.getByLabel('Name').fill('<b>A colleague</b>');
  await inDialog(page, 'Create invitation').click();
  const first = await copy(page, 'link');
  await inDialog(page, 'Done').click();

  await choose(page, '<b>A colleague</b>', 'New invitation link');
  expect(await copy(page, 'link')).not.toBe(first);
  await inDialog(page, 'Done').click();

  const row = page.getByRole('listitem').filter({ hasText: 'colleague@example.com' });
  await choose(page, '<b>A colleague</b>', 'Edit…');
  await page.getByRole('checkbox', { name: 'Admin' }).check();
  await inDialog(page, 'Save').click();
  await row.getByText('Admin', { exact: true }).waitFor();
  await row.locator('button:focus').waitFor();
  await checkLooks(page, 'people');

  await choose(page, '<b>A colleague</b>', 'Remove…');
  await inDialog(page, 'Remove person').click();
  await row.waitFor({ state: 'detached' });
});

test('an API key is shown once, can be made read only, and stops when it is revoked', async () => {
  const project = await server.createProject();
  const { api } = await addPerson(server, { projects: [project] });
  const page = await open(settingsOf(project, '/connections'), { as: api });
  await page.getByText('Nothing is connected').waitFor();
  await button(page, 'New API key').click();
  await page.getByLabel('Name').fill('Nightly script');
  await page.getByRole('radio', { name: 'Read and write' }).check();
  await checkLooks(page, 'new-key');
  await inDialog(page, 'Create key').click();
  const key = server.anonymous.with({ Authorization: `Bearer ${await copy(page, 'key')}` }).in(project);
  const write = () => key.post('/dashboards', { name: 'Sales' });
  await inDialog(page, 'Done').click();
  await write().expect(201);

  await choose(page, 'Nightly script', 'Rename or restrict…');
  await page.getByRole('radio', { name: 'Read only' }).check();
  await inDialog(page, 'Save').click();
  await page.getByRole('listitem').getByText('Read only').waitFor();
  await write().expect(403);
  await checkLooks(page, 'connections');

  await choose(page, 'Nightly script', 'Revoke…');
  await inDialog(page, 'Revoke').click();
  await page.getByText('Nothing is connected').waitFor();
  await write().expect(401);
});

test('a person changes their name and password, and signs another browser out', async () => {
  const person = await addPerson(server);
  const elsewhere = await server.signIn({ email: person.email, password: person.password });
  const page = await open('/settings/account', { as: person.api, ...refusal });
  await page.getByLabel('Name', { exact: true }).fill('A new name');
  await button(page, 'Save').click();
  await page.getByText('Saved.').waitFor();
  expect((await ok(elsewhere.get('/api/auth/me'))).name).toBe('A new name');

  await page.getByLabel('Current password').fill('not the password');
  await page.getByLabel('New password').fill('a brand new password');
  await button(page, 'Change password').click();
  await page.getByText('This is wrong.').waitFor();
  await checkLooks(page, 'account');

  await button(page, 'Sign out').click();
  await button(page, 'Sign out').waitFor({ state: 'detached' });
  await elsewhere.get('/api/auth/me').expect(401);

  await page.getByLabel('Current password').fill(person.password);
  await button(page, 'Change password').click();
  await page.getByText('Your password is changed.').waitFor();
  expect(await page.getByLabel('New password').inputValue()).toBe('');
  await server.signIn({ email: person.email, password: 'a brand new password' });
});
