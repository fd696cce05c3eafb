import { ok } from '../../support/api.js';
import { connectAgent } from '../../support/mcp.js';
import { Writer } from '../../support/setup.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from './changes-screen.js';

const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';
const send = (projectId: string, ...events: object[]) =>
  ok(server.anonymous.with({ 'User-Agent': BROWSER }).post('/api/events', { projectId, events }));

test('the first project leads to its snippet, which shows test events and then the first real one', async () => {
  const page = await open('/projects/new', { timezoneId: 'Europe/Berlin' });
  await page.getByRole('heading', { name: 'Create your first project' }).waitFor();
  await page.getByLabel('Name', { exact: true }).fill('Shop');
  await page.getByRole('combobox', { name: 'Domains' }).fill('https://Shop.example/');
  await checkLooks(page, 'new-project');
  await button(page, 'Create project').click();

  await page.getByText('Waiting for the first event').waitFor();
  const [project] = (await ok(server.admin.get('/api/projects'))).items;
  expect(project).toMatchObject({ name: 'Shop', domains: ['shop.example'], timezone: 'Europe/Berlin' });
  await button(page, 'Copy snippet').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    `<script defer src="${server.url}/script.js" data-project="${project.id}"></script>`,
  );
  await checkLooks(page, 'install-waiting');

  const person = new Writer(server.admin.in(project));
  await person.funnel(await person.rule('Buy button', 'Buy'), 'Checkout');
  const url = 'http://localhost:5173/cart?q=shoes';
  await send(
    project.id,
    { type: 'pageview', url },
    { type: 'click', url, element: { tag: 'button', text: 'Buy' } },
    { type: 'problem', kind: 'dead', url, element: { tag: 'a', text: '<img src=x onerror=alert(1)>' } },
    { type: 'custom', url, name: 'purchase', props: { plan: 'pro' }, revenue: { amount: 19.9, currency: 'EUR' } },
    { type: 'pageview', url: 'https://staging.example/' },
  );
  const events = page.getByRole('list', { name: 'Test events' }).getByRole('listitem');
  await events.nth(3).waitFor();
  expect(await events.allTextContents()).toEqual([
    expect.stringMatching(/Event “purchase”.*plan: pro · 19.90? EUR/),
    expect.stringContaining('Dead click on “<img src=x onerror=alert(1)>”'),
    expect.stringMatching(/Click on “Buy”Buy buttonCheckout, step 2/),
    expect.stringMatching(/Page view.*localhost\/cart\?q=shoes/),
  ]);
  await page
    .getByRole('list', { name: 'Dropped events' })
    .getByText(/staging\.example/)
    .waitFor();
  expect(await page.getByText('First event received').count()).toBe(0);

  await send(project.id, { type: 'pageview', url: 'https://shop.example/' });
  await page.getByText('First event received').waitFor();
  await checkLooks(page, 'install-received');
});

test("each assistant has a line with the server's public address, and the page sees one connect", async () => {
  const project = await server.createProject();
  const page = await open(`/projects/${project.id}/settings/assistant`);
  const line = () => page.getByRole('tabpanel').locator('code').textContent();
  expect(await line()).toBe(`claude mcp add --transport http tallyback ${server.url}/mcp`);
  await page.getByText('Waiting for your assistant').waitFor();
  await checkLooks(page, 'assistant');

  await page.getByRole('tab', { name: 'VS Code' }).click();
  await page.getByText('.vscode/mcp.json').waitFor();
  const { url } = JSON.parse((await line())!).servers.tallyback;

  await button(page, 'New API key').click();
  await button(page, 'Create key').click();
  const header = await page.getByRole('dialog').locator('code').textContent();
  await button(page, 'Done').click();
  const agent = await connectAgent(url, header!.replace('Authorization: Bearer ', ''));
  await agent.call('create_dashboard', { projectId: project.id, name: 'Sales' });
  await agent.client.close();
  await page.getByRole('status').getByText('My assistant').waitFor();
});
