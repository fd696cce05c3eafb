import { ok } from '../../support/api.js';
import { addPerson } from '../../support/people.js';
import { click, Traffic, view } from '../../support/traffic.js';
import { checkLooks, expectAccessible } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from '../app/changes-screen.js';
import { HOSTILE, sentBy, submit } from './dashboards-screen.js';

const NOW = '2027-03-10T12:00:00Z';
beforeAll(() => server.setTime(NOW));

const rage = (path: string) => ({ ...click(path, HOSTILE), type: 'problem', kind: 'rage' });

test('a problem shows its details, is marked fixed, and comes back as reopened; a viewer only reads', async () => {
  const traffic = await Traffic.start(server);
  await traffic.send(NOW, 1, view('/cart'), rage('/cart'), rage('/cart'));
  await traffic.send(NOW, 2, view('/checkout'), rage('/checkout'));
  const page = await open(`/projects/${traffic.project.id}/click-problems`);
  const row = page.getByRole('list', { name: 'Click problems' }).getByRole('listitem');
  expect(await row.textContent()).toBe(`${HOSTILE}Rage click on 2 pages2 visitors3 clicks`);
  await row.getByRole('img', { name: 'Trend: last seen Mar 10, 2027' }).waitFor();
  await checkLooks(page, 'click-problems');

  await button(page, HOSTILE).press('Enter');
  const dialog = page.getByRole('dialog', { name: HOSTILE });
  await dialog.getByRole('row', { name: '/checkout 1' }).waitFor();
  await dialog.getByRole('row', { name: 'Firefox 2' }).waitFor();
  await expectAccessible(page);
  const [{ id }] = (await ok(traffic.api.get('/click-problems'))).items;
  await ok(traffic.api.put(`/click-problems/${id}/status`, { status: 'open', note: 'Written meanwhile' }));
  await dialog.getByText('Fixed', { exact: true }).click();
  expect(await sentBy(page, 'PUT', () => submit(page, 'Save'))).toEqual({ status: 'fixed' });
  await page.getByText('No open problems').waitFor();
  await page.getByRole('radiogroup', { name: 'Status' }).getByText('Fixed').click();
  await row.getByText('Fixed').waitFor();

  await traffic.send(NOW, 3, view('/cart'), rage('/cart'));
  const viewer = await addPerson(server, { role: 'viewer', projects: [traffic.project] });
  const theirs = await open(`/projects/${traffic.project.id}/click-problems?problem=${id}`, { as: viewer.api });
  await theirs.getByRole('dialog').getByText('Reopened').waitFor();
  await theirs.getByText('Note: Written meanwhile').waitFor();
  expect(await button(theirs, 'Save').count()).toBe(0);
});
