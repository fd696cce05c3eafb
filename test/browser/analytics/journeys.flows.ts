import { newScene } from '../../support/setup.js';
import { click, custom, Traffic, view } from '../../support/traffic.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from '../app/changes-screen.js';
import { HOSTILE } from './dashboards-screen.js';

const NOW = '2027-03-10T12:00:00Z';
beforeAll(() => server.setTime(NOW));

test('journeys run from a page or click and up to an event, and a step is followed by keyboard', async () => {
  const { project, person } = await newScene(server);
  const traffic = new Traffic(server, project);
  await person.rule('Buy button', 'Buy');
  await traffic.send(NOW, 1, view('/'), view('/pricing'), click('/pricing', 'Buy'), custom('/pricing', 'purchase'));
  await traffic.send(NOW, 2, view('/'), view('/pricing'));
  await traffic.send(NOW, 3, view('/'), custom('/', HOSTILE));
  await traffic.send(NOW, 4, view('/offer'), custom('/offer', 'purchase'));

  const page = await open(`/projects/${project.id}/journeys`);
  const column = (name: string) => page.getByRole('group', { name, exact: true });
  const node = (name: string, words: string) => button(column(name), words);
  await node('Start', 'Page / 3 75%').waitFor();
  await node('1 step later', `Event ${HOSTILE} 1 25% 1 left`).waitFor();
  expect(await column('Start').locator('> svg path').count()).toBe(3);
  await checkLooks(page, 'journeys');

  await node('1 step later', 'Page /pricing 2 50% 1 left').press('Enter');
  await page.getByText('2 of 4 visits took the chosen steps').waitFor();
  expect(await column('Start').getByRole('button').count()).toBe(1);
  await page.keyboard.press('Space');
  await node('Start', 'Page /offer 1 25%').waitFor();

  await page.getByLabel('Kind of the start').selectOption('rule');
  await page.getByRole('combobox', { name: 'Click of the start' }).click();
  await page.getByRole('option', { name: 'Buy button' }).click();
  await node('Start', 'Click Buy button 1 100%').waitFor();

  await page.getByText('Leading to').click();
  await page.getByLabel('Kind of the end').selectOption('event');
  await page.getByRole('combobox', { name: 'Event of the end' }).fill('purchase');
  await page.keyboard.press('Enter');
  await node('End', 'Event purchase 2 100%').waitFor();
  await page.reload();
  await node('1 step before', 'Page /offer 1 50% 1 began').waitFor();

  await page.getByLabel('Date range').selectOption('yesterday');
  await page.getByText('No journeys').waitFor();
});
