import { gzipSync } from 'node:zlib';
import { addPerson } from '../../support/people.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from './changes-screen.js';

test('the header switches projects from the keyboard', async () => {
  const shop = await server.createProject();
  const blog = await server.createProject({ name: 'Blog' });
  const page = await open(`/projects/${shop.id}/settings`);
  await page.getByRole('heading', { name: 'General' }).waitFor();
  expect(await page.title()).toBe('General · Tallyback');

  await page.keyboard.press('Tab');
  await page.locator(':focus', { hasText: 'Skip to content' }).waitFor();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('link', { name: 'New project' }).waitFor();
  await checkLooks(page, 'project-switcher');
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.waitForURL(`**/projects/${blog.id}*`);
  await button(page, 'Switch project: Blog').and(page.locator(':focus')).waitFor();
  expect(await page.locator(':popover-open').count()).toBe(0);
});

test('the chosen appearance outlasts a reload, and signing out ends the session', async () => {
  const { api } = await addPerson(server);
  const page = await open('/settings/account', { as: api });
  await button(page, 'Account menu').click();
  await checkLooks(page, 'account-menu');
  await button(page, 'Dark').click();
  await page.reload();
  await page.locator('html[data-mantine-color-scheme=dark]').waitFor();

  await button(page, 'Account menu').click();
  await button(page, 'Sign out').click();
  await page.waitForURL('**/sign-in*');
  await api.get('/api/auth/me').expect(401);
});

test('without a session, or once it ends, a page leads to the sign-in and names itself', async () => {
  const nextOf = (page) => new URL(page.url()).searchParams.get('next');
  const stranger = await open('/settings/changes?span=week', { as: server.anonymous });
  await stranger.waitForURL('**/sign-in?*');
  expect(nextOf(stranger)).toBe('/settings/changes?span=week');

  const { api } = await addPerson(server);
  const page = await open('/settings/account', { as: api, expectedErrors: /status of 401/ });
  await page.getByText('This browser').waitFor();
  await api.post('/api/auth/logout').expect(204);
  await button(page, 'Save').click();
  await page.waitForURL('**/sign-in?*');
  expect(nextOf(page)).toBe('/settings/account');
});

test("an unknown page and someone else's project say so", async () => {
  const project = await server.createProject();
  const page = await open(`/projects/${project.id}/settings`, { as: (await addPerson(server)).api });
  await page.getByText('There is no such project').waitFor();
  await checkLooks(page, 'not-found');
  await page.goto('/nothing/here');
  await page.getByText('There is no such page').waitFor();
});

test('a server that cannot be reached is named as the cause, and a second try works', async () => {
  const prepare = (page) => page.route('**/api/projects?*', (route) => route.abort());
  const page = await open('/settings/account', { prepare, expectedErrors: /ERR_FAILED|cannot be reached/ });
  await page.getByRole('alert').getByText('The server cannot be reached.').waitFor();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await page.getByRole('heading', { name: 'Account' }).waitFor();
});

test("the shell leaves 100 KB of the first screen's 250 KB of gzipped script to the page", async () => {
  const html = (await server.anonymous.get('/')).text;
  const scripts = [...html.matchAll(/"(\/assets\/[^"]+\.js)"/g)].map((match) => fetch(server.url + match[1]));
  const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await (await script).text()).length));
  const total = sizes.reduce((sum, size) => sum + size);
  expect(total).toBeLessThan(150_000);
});
