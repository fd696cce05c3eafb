import { useServer } from '../../support/server.js';
import { checkLooks, useWebApp } from '../../support/web-app.js';

const server = useServer();
const open = useWebApp(server);

test('the header switches between projects', async () => {
  const shop = await server.createProject();
  const blog = await server.createProject({ name: 'Blog' });
  const page = await open(`/projects/${shop.id}/settings`);
  await page.getByRole('button', { name: 'Switch project: Shop' }).click();
  await checkLooks(page, 'switcher');
  await page.getByRole('menuitem', { name: 'Blog' }).click();
  await page.waitForURL(`**/projects/${blog.id}*`);
});
