import type { Page } from 'playwright-core';
import { type Files, importFiles, MARCH, NOW, PLAUSIBLE, UMAMI_EVENTS, umamiCsv } from '../../imports/exports.js';
import { ok } from '../../support/api.js';
import { useServer } from '../../support/server.js';
import { checkLooks, useWebApp } from '../../support/web-app.js';
import { button } from './changes-screen.js';

const server = useServer({ now: NOW });
const open = useWebApp(server);

async function choose(page: Page, files: Files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose files').click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(content) })),
  );
}

test('an export is previewed, imported and removed', async () => {
  const project = await server.createProject();
  const api = server.admin.in(project);
  const pageviews = async () => (await ok(api.post('/query', { ...MARCH, metrics: ['pageviews'] }))).rows[0].pageviews;
  await importFiles(api, { 'website_event.csv': umamiCsv(UMAMI_EVENTS.slice(1)) });
  await importFiles(api, { 'pages.csv': 'x,y\n/,12\n' });
  const page = await open(`/projects/${project.id}/settings/imports`);

  await choose(page, PLAUSIBLE);
  const preview = page.getByRole('region', { name: 'New import' });
  await preview.getByText('2,500').waitFor();
  await preview.getByText('1 day on which the project already has data (Mar 1, 2027)').waitFor();
  await checkLooks(page, 'imports');
  expect(await pageviews()).toBe(3);

  await button(page, 'Import 1 day').click();
  await page.getByRole('list', { name: 'Imports' }).getByText('2,500 page views').waitFor();
  expect(await pageviews()).toBe(2503);

  await page.getByRole('button', { name: /^Remove imported_visitors/ }).click();
  await button(page.getByRole('dialog'), 'Remove import').click();
  await page.getByText('2,500 page views').waitFor({ state: 'detached' });
  expect(await pageviews()).toBe(3);
});

test('a bad cell is named, and dates that read two ways are asked about', async () => {
  const page = await open(`/projects/${(await server.createProject()).id}/settings/imports`);
  await choose(page, { 'visitors.csv': 'date,visitors\n2027-02-01,Paris\n' });
  await page.getByRole('alert').getByText('visitors.csv, line 2, column visitors: "Paris"').waitFor();

  await choose(page, { 'visitors.csv': 'date,visitors\n01/02/2027,5\n' });
  await button(page, 'The day comes first').waitFor();
  await checkLooks(page, 'imports-error');
  await button(page, 'The day comes first').click();
  await page.getByText('1 day: Feb 1, 2027').waitFor();
});
