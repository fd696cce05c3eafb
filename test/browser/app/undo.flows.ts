import { addPerson } from '../../support/people.js';
import { useServer } from '../../support/server.js';
import { EMPTY, newScene, textIs } from '../../support/setup.js';
import { checkLooks, useWebApp } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button, changesOf, confirm, group, namesIn, openPreview, runNamed, setUpOverMcp } from './changes-screen.js';

async function namesLeft(person) {
  const items = Object.values(await person.lists()).flat();
  return items.map(({ name, title }) => name ?? title).sort();
}

test('undoing an MCP setup keeps the renamed widget and what it needs, and a redo brings the rest back', async () => {
  const { project, person } = await newScene(server);
  const { widgets } = await setUpOverMcp(server, project);
  await person.edit('widgets', widgets[0], { title: 'Conversion (EU)' });
  await person.edit('widgets', widgets[1], { layout: { x: 0, y: 9, w: 12, h: 4 } });
  const before = await person.lists();

  const page = await open(changesOf(project));
  await openPreview(page, 'Track the checkout');
  expect(await namesIn(page, 'Will be deleted')).toEqual(['Drop-off', 'Newsletter']);
  expect(await namesIn(page, 'Stays')).toEqual(['Buy button', 'Checkout', 'Conversion (EU)', 'Sales']);
  expect(await group(page, 'Stays').textContent()).toMatch(/Conversion.*Conversion \(EU\)/);
  expect(await group(page, 'Stays').textContent()).toContain('still needed by');
  expect(await person.lists()).toEqual(before);
  await checkLooks(page, 'undo-preview');

  await confirm(page, 'Undo 2 items');
  expect(await namesLeft(person)).toEqual(['Buy button', 'Checkout', 'Conversion (EU)', 'Sales']);
  expect(await namesIn(page, 'Deleted')).toEqual(['Drop-off', 'Newsletter']);
  await checkLooks(page, 'undo-report');
  await button(page, 'Done').click();

  await page.reload();
  await button(runNamed(page, 'Track the checkout'), 'Report').click();
  expect(await namesIn(page, 'Stayed')).toHaveLength(4);
  await page.keyboard.press('Escape');

  await openPreview(page, 'Undo: Track the checkout', 'Redo');
  expect(await namesIn(page, 'Will be restored')).toEqual(['Drop-off', 'Newsletter']);
  await confirm(page, 'Redo 2 items');
  expect(await person.lists()).toEqual(before);
  await button(page, 'Done').click();
  await runNamed(page, 'Track the checkout').getByText('Undone, then redone').waitFor();
  await checkLooks(page, 'changes-redone');
});

test('a preview that no longer holds undoes nothing, and the new one is shown', async () => {
  const { project, person } = await newScene(server);
  const { funnel } = await setUpOverMcp(server, project);
  const page = await open(changesOf(project), { expectedErrors: /status of 409/ });
  await openPreview(page, 'Track the checkout');
  await person.edit('funnels', funnel, { name: 'My checkout' });
  const before = await person.lists();

  await button(page, 'Undo 6 items').click();
  await page.getByText('Things changed meanwhile').waitFor();
  expect(await person.lists()).toEqual(before);
  expect(await namesIn(page, 'Stays')).toEqual(['Buy button', 'My checkout']);
  await checkLooks(page, 'undo-outdated');

  await confirm(page, 'Undo 4 items');
  expect(await namesLeft(person)).toEqual(['Buy button', 'My checkout']);
});

test('an unticked widget stays with its dashboard and what it needs, and the task stays open', async () => {
  const { project, person } = await newScene(server);
  await setUpOverMcp(server, project);
  const page = await open(changesOf(project));
  const box = (name: string) => page.getByRole('checkbox', { name });
  await openPreview(page, 'Track the checkout');

  await box('Dashboard Sales').uncheck();
  expect(await box('Widget Drop-off').isChecked()).toBe(false);
  await box('Widget Drop-off').check();
  expect(await box('Dashboard Sales').isChecked()).toBe(false);
  await button(page, 'Undo 2 items').waitFor();
  expect(await namesIn(page, 'Stays')).toEqual(['Buy button', 'Checkout']);
  await checkLooks(page, 'undo-unticked');

  await confirm(page, 'Undo 2 items');
  expect(await namesLeft(person)).toEqual(['Buy button', 'Checkout', 'Conversion', 'Sales']);

  await button(page, 'Done').click();
  await openPreview(page, 'Track the checkout');
  await confirm(page, 'Undo 4 items');
  expect(await person.lists()).toEqual(EMPTY);
});

test('a widget that the assistant adds while someone unticks is listed before it can be undone', async () => {
  const { project, agent } = await newScene(server);
  const run = await agent.startRun();
  await run.rule('Buy');
  const dashboard = await run.dashboard('Sales');
  const page = await open(changesOf(project));
  await openPreview(page, 'Task');
  await run.widget(dashboard, 'Latecomer');

  await page.getByRole('checkbox', { name: 'Rule Buy' }).uncheck();
  await page.getByRole('checkbox', { name: 'Widget Latecomer' }).waitFor();
  await confirm(page, 'Undo 2 items');
  expect(await namesIn(page, 'Deleted')).toEqual(['Latecomer', 'Sales']);
});

test('with everything unticked there is nothing to confirm', async () => {
  const { project, agent } = await newScene(server);
  await (await agent.startRun()).rule();
  const page = await open(changesOf(project));
  await openPreview(page, 'Task');
  await page.getByRole('checkbox').uncheck();
  expect(await button(page, 'Undo 0 items').isDisabled()).toBe(true);
});

test('edits are put back and deletions restored, from the keyboard alone', async () => {
  const { project, person, agent } = await newScene(server);
  const [rule, dashboard] = [await person.rule('Buy'), await person.dashboard('Old numbers')];
  const before = await person.lists();
  const run = await agent.startRun('Tidy up');
  await run.edit('rules', rule, { name: 'Add to cart', conditions: textIs('Add to cart') });
  await run.remove('dashboards', dashboard);

  const page = await open(changesOf(project));
  const focused = () => page.evaluate(() => document.activeElement!.textContent);
  await button(page, 'Tidy up').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await namesIn(page, 'Will be put back as it was')).toEqual(['Add to cart']);
  expect(await namesIn(page, 'Will be restored')).toEqual(['Old numbers']);
  await checkLooks(page, 'undo-put-back');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await focused()).toBe('Undo');

  await page.keyboard.press('Enter');
  await page.locator(':focus', { hasText: 'Nothing has changed yet.' }).waitFor();
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press('Tab');
  expect(await focused()).toBe('Undo 2 items');
  await page.keyboard.press('Enter');
  await page.locator(':focus', { hasText: 'The undo went through.' }).waitFor();
  expect(await person.lists()).toEqual(before);
});

test('a later task that is in the way can be undone together with the first', async () => {
  const { project, person, agent } = await newScene(server);
  const rule = await (await agent.startRun('First')).rule('Buy');
  await (await agent.startRun('Second')).edit('rules', rule, { name: 'Purchase' });

  const page = await open(changesOf(project));
  await openPreview(page, 'First');
  expect(await namesIn(page, 'Stays')).toEqual(['Purchase']);
  await button(page, /later task in the way/).click();
  await confirm(page, 'Undo 1 item');
  expect(await person.lists()).toEqual(EMPTY);
});

test('what a limit kept from coming back can be tried again from the report', async () => {
  const { project, person, agent, setLimits } = await newScene(server);
  const run = await agent.startRun();
  await run.remove('rules', await person.rule('Buy'));
  await setLimits({ rules: 0 });
  await person.undo(run);
  await setLimits({ rules: 5 });

  const page = await open(changesOf(project));
  await button(runNamed(page, 'Task'), 'Report').click();
  await group(page, 'Stayed')
    .getByText(/no room/)
    .waitFor();
  await button(page, 'Try the rest again…').click();
  await confirm(page, 'Undo 1 item');
  expect(await namesLeft(person)).toEqual(['Buy']);
});

test('what is lost stands above the button', async () => {
  const { project, agent, setLimits } = await newScene(server);
  await (await agent.startRun()).rule('Buy');
  await setLimits({ rules: 0 });
  const page = await open(changesOf(project));
  await openPreview(page, 'Task');
  const loss = await group(page, 'What is lost')
    .getByText(/A redo could not bring back/)
    .boundingBox();
  expect(loss!.y + loss!.height).toBeLessThan((await button(page, 'Undo 1 item').boundingBox())!.y);
  await checkLooks(page, 'undo-loss');
});

test('an undo that someone else was quicker with shows their report', async () => {
  const { project, person, agent } = await newScene(server);
  const run = await agent.startRun();
  await run.rule('Buy');
  const page = await open(changesOf(project));
  await openPreview(page, 'Task');
  await person.undo(run);
  await confirm(page, 'Undo 1 item');
  expect(await namesIn(page, 'Deleted')).toEqual(['Buy']);
});

test('everything since a time is undone in each project that has changes, one after the other', async () => {
  const scenes = [await newScene(server), await newScene(server), await newScene(server)];
  for (const { agent } of [scenes[0], scenes[2]]) await agent.rule();
  const { api } = await addPerson(server, { projects: scenes.map(({ project }) => project) });
  const page = await open('/settings/changes', { as: api });
  await button(page, 'Undo everything since…').click();
  await button(page, 'Preview').click();
  await page.getByText('Assistants also changed 1 other project.').waitFor();
  await confirm(page, 'Undo 1 item');
  await button(page, 'Go on to Shop').click();
  await confirm(page, 'Undo 1 item');
  expect(await button(page, /^Go on/).count()).toBe(0);
  for (const { person } of scenes) expect(await person.lists()).toEqual(EMPTY);
});

describe('with a clock that the test moves', () => {
  const server = useServer({ now: '2027-03-01T09:00:00Z' });
  const open = useWebApp(server);

  test("everything since a time in the person's own zone is undone, for one assistant or all", async () => {
    const { project, person, agent } = await newScene(server);
    const other = await server.connect([project], 'write', 'Codex');
    await agent.rule('Early');
    await server.setTime('2027-03-01T11:00:00Z');
    await agent.rule('Late');
    await other.api.in(project).post('/dashboards', { name: 'By Codex' }).expect(201);
    await person.rule('Mine');

    const prepare = (page) => page.clock.setFixedTime('2027-03-01T12:00:00Z');
    const page = await open(changesOf(project), { prepare, timezoneId: 'Asia/Kolkata' });
    async function preview(assistant: string) {
      await button(page, 'Undo everything since…').click();
      await page.getByLabel('Since', { exact: true }).fill('2027-03-01T16:00');
      await page.getByLabel('Changed by').selectOption({ label: assistant });
      await checkLooks(page, 'undo-since');
      await button(page, 'Preview').click();
    }

    await preview(`Codex for ${(await server.admin.get('/api/auth/me')).body.name}`);
    expect(await namesIn(page, 'Will be deleted')).toEqual(['By Codex']);
    await button(page, 'Cancel').click();

    await preview('Any assistant');
    await confirm(page, 'Undo 2 items');
    expect(await namesLeft(person)).toEqual(['Early', 'Mine']);
  });
});
