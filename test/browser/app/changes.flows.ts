import { ok } from '../../support/api.js';
import { addPerson } from '../../support/people.js';
import { newScene, textIs, Writer } from '../../support/setup.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button, changesOf, confirm, namesIn, openPreview, runNamed, setUpOverMcp } from './changes-screen.js';

test('the marker leads to the new tasks, each opening to its changes in words', async () => {
  const { project, person } = await newScene(server);
  const { rule, widgets } = await setUpOverMcp(server, project);
  const codex = new Writer((await server.connect([project], 'write', 'Codex')).api.in(project));
  const run = await codex.startRun('Follow the new button text');
  await run.edit('rules', rule, { name: 'Add to cart', conditions: textIs('Add to cart') });
  await run.edit('widgets', widgets[0], { query: { type: 'stats', metrics: ['visitors'], groupBy: ['country'] } });
  await run.remove('dashboards', await person.dashboard('Old numbers'));

  const page = await open(`/projects/${project.id}/settings`);
  await page.getByRole('link', { name: 'AI changes 2 new' }).click();
  await page.getByText('2 assistants worked on 2 tasks in the last 24 hours, with 9 changes in all.').waitFor();
  await page.getByRole('link', { name: 'AI changes', exact: true }).waitFor();
  expect(await runNamed(page, 'Track the checkout').textContent()).toMatch(
    /New.*Created 2 rules.*Claude Code for .*just now/,
  );

  for (const label of ['Follow the new button text', 'Track the checkout']) {
    await button(page, label).click();
    await runNamed(page, label).getByRole('list').waitFor();
  }
  const edit = runNamed(page, 'Follow the new button text').getByRole('listitem').first();
  expect(await edit.locator('del').allTextContents()).toEqual(['Buy button', expect.stringContaining('Buy')]);
  expect(await edit.locator('ins').allTextContents()).toEqual(['Add to cart', expect.stringContaining('Add to cart')]);
  expect(await page.getByRole('main').innerText()).not.toMatch(/[{}]|[\da-f]{8}-[\da-f]{4}/);
  await checkLooks(page, 'changes');

  await button(page, 'History of Add to cart').click();
  const entries = page.getByRole('dialog').getByRole('listitem');
  await entries.first().waitFor();
  expect(await entries.locator('bdi').allTextContents()).toEqual(['Follow the new button text', 'Track the checkout']);
  await checkLooks(page, 'item-history');

  await page.reload();
  await runNamed(page, 'Track the checkout').waitFor();
  expect(await page.getByText(/^(\d+ )?new$/i).count()).toBe(0);
});

test('all projects show on one screen, and a viewer can read but neither undo nor freeze', async () => {
  const [blog, docs] = [await server.createProject({ name: 'Blog' }), await server.createProject({ name: 'Docs' })];
  const { api } = await server.connect([blog, docs]);
  await (await new Writer(api.in(blog)).startRun('Blog task')).rule();
  await (await new Writer(api.in(docs)).startRun('Docs task')).rule();
  const person = await addPerson(server, { role: 'viewer', projects: [blog] });
  await ok(server.admin.in(docs).post('/members', { email: person.email, role: 'editor' }));

  const page = await open(changesOf(blog), { as: person.api });
  await runNamed(page, 'Blog task').waitFor();
  expect(await page.getByRole('button', { name: /^Undo/ }).count()).toBe(0);
  expect(await page.getByRole('switch').count()).toBe(0);

  await page.getByRole('combobox', { name: 'Project' }).selectOption('All projects');
  await runNamed(page, 'Docs task').getByText('Docs', { exact: true }).waitFor();
  expect(await page.getByRole('article').count()).toBe(2);
  expect(await button(runNamed(page, 'Blog task'), 'Undo').count()).toBe(0);
  await checkLooks(page, 'changes-all-projects');
  await openPreview(page, 'Docs task');
  await confirm(page, 'Undo 1 item');
});

test('the freeze switch stops assistants, and the list of switches lets them write again', async () => {
  const { project, agent } = await newScene(server);
  await ok(server.admin.in(project).patch('', { name: 'Cold store' }));
  await server.createProject();
  const write = () => agent.api.post('/dashboards', { name: 'Sales' });
  const page = await open(changesOf(project));
  const notice = page.getByText('Assistants are frozen in Cold store.');

  await page.getByRole('switch', { name: 'Freeze assistants' }).click();
  await notice.waitFor();
  expect((await write()).body.code).toBe('project_frozen');
  await page.getByText('No assistant has changed anything in the last 24 hours').waitFor();
  await checkLooks(page, 'changes-empty-frozen');

  await page.goto('/settings/changes');
  await button(page, 'Freeze assistants…').click();
  await page.getByRole('switch', { name: 'Cold store' }).click();
  await notice.waitFor({ state: 'detached' });
  await write().expect(201);
});

test('older tasks show under a longer span, which is in the address', async () => {
  const { project, agent } = await newScene(server);
  await (await agent.startRun('Old task')).rule();
  const prepare = (page) => page.clock.setFixedTime(Date.now() + 3 * 24 * 3600_000);
  const page = await open(changesOf(project), { prepare });
  await page.getByText('No assistant has changed anything in the last 24 hours').waitFor();
  await page.getByText('7 days').click();
  await runNamed(page, 'Old task').getByText('3 days ago').waitFor();
  expect(page.url()).toContain('span=week');

  await page.goto(`${changesOf(project)}?span=constructor`);
  await page.getByText('No assistant has changed anything in the last 24 hours').waitFor();
});

test('a long task is shown a part at a time', async () => {
  const { project, agent } = await newScene(server);
  const run = await agent.startRun();
  for (let index = 0; index < 50; index++) await run.remove('dashboards', await run.dashboard());
  for (let index = 0; index < 20; index++) await run.rule(`Rule ${index}`);
  const page = await open(changesOf(project));
  await button(page, 'Task').click();
  await button(page, 'Show more changes').click();
  await page.getByRole('listitem').nth(119).waitFor();

  await openPreview(page, 'Task');
  expect(await namesIn(page, 'Will be deleted')).toHaveLength(10);
  await button(page, 'Show all 20').click();
  expect(await namesIn(page, 'Will be deleted')).toHaveLength(20);
});

test('it shows that it is loading, then why it failed, and tries again', async () => {
  const { project, agent } = await newScene(server);
  await (await agent.startRun()).rule();
  let answer: () => void;
  const asked = new Promise<void>((resolve) => (answer = resolve));
  const prepare = (page) =>
    page.route('**/projects/*/setup-runs?*', async (route) => {
      await asked;
      await route.fulfill({ status: 502, contentType: 'text/html', body: '<h1>Bad gateway</h1>' });
    });
  const page = await open(changesOf(project), { prepare, expectedErrors: /status of 502/ });
  await page.getByRole('heading', { name: 'AI assistant changes' }).waitFor();
  await page.getByRole('status').getByText('Loading').waitFor();
  await checkLooks(page, 'changes-loading');

  answer!();
  await page.getByRole('alert').getByText('The server answered with status 502.').waitFor();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await runNamed(page, 'Task').waitFor();
});

test('hostile and overlong names are shown as text, and break no layout', async () => {
  const hostile = `<img src=x onerror=alert(1)><script>alert(2)</script>${'W'.repeat(45)}`;
  const project = await server.createProject({ name: hostile });
  const agent = new Writer((await server.connect([project], 'write', hostile)).api.in(project));
  const run = await agent.startRun(hostile);
  await run.edit('rules', await run.rule('Plain', '<img src=x onerror=alert(3)>'), { name: hostile });

  const page = await open(changesOf(project));
  await button(page, hostile).click();
  expect(await page.locator('ins').textContent()).toBe(hostile);
  await checkLooks(page, 'changes-hostile');
  await openPreview(page, hostile);
  expect(await namesIn(page, 'Will be deleted')).toEqual([hostile]);
  await checkLooks(page, 'undo-hostile');
  expect(await page.locator('img[src=x], body script').count()).toBe(0);
});
