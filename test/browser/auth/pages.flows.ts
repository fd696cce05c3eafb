import { ok } from '../../support/api.js';
import { addPerson, PASSWORD } from '../../support/people.js';
import { TestServer } from '../../support/server.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';

const signedOut = () => ({ as: server.anonymous, expectedErrors: /status of 40[014]/ });

const whoIsSignedIn = (page) => page.evaluate(async () => (await fetch('/api/auth/me')).json());

async function submit(page, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

test('signing in leads to the page that was asked for', async () => {
  const project = await server.createProject();
  const { email } = await addPerson(server, { projects: [project] });
  const page = await open(`/projects/${project.id}/settings`, signedOut());
  await submit(page, { Email: email, Password: 'a guess' });
  await page.getByText('The email address or the password is wrong.').waitFor();
  await checkLooks(page, 'sign-in');
  await submit(page, { Password: PASSWORD });
  await page.waitForURL(`${server.url}/projects/${project.id}/settings`);
});

test("signing in works under loopback's other name, and never leads to another site", async () => {
  const { email } = await addPerson(server);
  const origin = server.url.replace('127.0.0.1', 'localhost');
  const page = await open(`${origin}/sign-in?next=${server.url.replace('http:', '')}/api/health`, signedOut());
  await submit(page, { Email: email, Password: PASSWORD });
  await page.waitForURL(`${origin}/`);
  expect(await whoIsSignedIn(page)).toMatchObject({ email });
});

test('an invitation is accepted once', async () => {
  const { invitation } = await ok(server.admin.post('/api/people', { email: 'editor@example.com' }));
  const page = await open(invitation.url, signedOut());
  await submit(page, { Name: 'Shop editor', Password: 'short' });
  await page.getByText('This must have at least 8 characters.').waitFor();
  await checkLooks(page, 'invitation');
  await submit(page, { Password: PASSWORD });
  await page.waitForURL(`${server.url}/`);
  expect(await whoIsSignedIn(page)).toMatchObject({ email: 'editor@example.com', name: 'Shop editor' });

  await page.goto(invitation.url);
  await page.getByRole('heading', { name: 'This link does not work' }).waitFor();
  await checkLooks(page, 'dead-link');
});

test('a reset sets a new password and keeps the name', async () => {
  const { id, email, name } = await addPerson(server);
  const page = await open((await ok(server.admin.post(`/api/people/${id}/link`))).url, signedOut());
  await page.getByRole('heading', { name: 'Choose a new password' }).waitFor();
  await checkLooks(page, 'reset');
  await submit(page, { Password: 'a brand new password' });
  await page.waitForURL(`${server.url}/`);
  expect(await ok(server.anonymous.post('/api/auth/login', { email, password: 'a brand new password' }))).toMatchObject(
    { name },
  );
});

test('the first admin creates their account', async () => {
  const fresh = await new TestServer({ env: { ADMIN_EMAIL: '', ADMIN_PASSWORD: '' } }).start();
  try {
    const { url } = await fresh.call('auth/links/links.service#LinksService', 'issueForFirstAdmin');
    const page = await open(url, signedOut());
    await page.getByRole('heading', { name: 'Welcome to Tallyback' }).waitFor();
    await checkLooks(page, 'first-admin');
    await submit(page, { Email: 'admin@example.com', Password: PASSWORD });
    await page.waitForURL(`${fresh.url}/`);
    expect(await whoIsSignedIn(page)).toMatchObject({ email: 'admin@example.com', isAdmin: true });
    await page.close();
  } finally {
    await fresh.stop();
  }
});

test('Swagger UI works under the content security policy', async () => {
  const page = await open('/api/docs');
  await page.getByText('Get your account').click();
  await page.getByRole('button', { name: 'Execute' }).click();
  await page.locator('.live-responses-table').getByText('admin@example.com').first().waitFor();
});
