import { addPerson } from '../../support/people.js';
import { checkLooks } from '../../support/web-app.js';
import { open, server } from '../flows.js';
import { button } from '../app/changes-screen.js';
import { atNow, expectTexts, holdRequests, HOSTILE, START, stockShop } from './overview-shop.js';

beforeAll(() => server.setTime(START));

test('without projects, an admin is led to the first and others are told whom to ask', async () => {
  const page = await open('/');
  await page.getByRole('link', { name: 'New project' }).click();
  await page.waitForURL('**/projects/new');

  const other = await open('/', { as: (await addPerson(server)).api });
  await other.getByText("Ask an admin or a project's owner to add you.").waitFor();
});

test('each project shows its figures, after loading or a second try, and opens with the same range', async () => {
  const shop = await stockShop(server);
  const empty = await server.createProject({ name: HOSTILE });
  let queries!: Awaited<ReturnType<typeof holdRequests>>;
  const page = await open('/?period=7d', {
    prepare: async (page) => ([queries] = await Promise.all([holdRequests(page, `**/${empty.id}/panel`), atNow(page)])),
    expectedErrors: /status of 500/,
  });
  const cards = page.getByRole('list', { name: 'Projects' }).getByRole('listitem');
  await cards.filter({ hasText: HOSTILE }).getByText('Loading').waitFor({ state: 'attached' });
  queries.fail();
  await page.getByText('The disk is full.').waitFor();
  queries.recover();
  await button(page, 'Try again').click();

  await expectTexts(cards.filter({ hasText: 'Shop' }), [
    'Shop example.com 4 visitors up 100% Page views 6 Bounce rate 25% Visit duration 0s',
  ]);
  await expectTexts(cards.filter({ hasText: HOSTILE }), [
    `${HOSTILE} example.com 0 visitors Page views 0 Bounce rate – Visit duration –`,
  ]);
  await checkLooks(page, 'projects');
  await cards.getByRole('link', { name: 'Shop' }).press('Enter');
  await page.waitForURL(`**/projects/${shop.project.id}?period=7d`);
});
