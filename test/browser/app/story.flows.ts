import { newScene } from '../../support/setup.js';
import { open, server } from '../flows.js';
import { button, confirm, namesIn, openPreview, setUpOverMcp } from './changes-screen.js';
import { chooseAction, dashboardAt, drag, region, sentBy, submit } from '../analytics/dashboards-screen.js';

test('an agent sets up a project, a person renames a widget and drags another, and Undo keeps just the renamed one', async () => {
  const { project, person } = await newScene(server);
  const { dashboard, widgets } = await setUpOverMcp(server, project);
  const page = await open(dashboardAt(project, dashboard));

  await chooseAction(page, 'Conversion', 'Edit');
  await page.getByLabel('Title').fill('My conversion');
  expect(await sentBy(page, 'PATCH', () => submit(page, 'Save'))).toEqual({ title: 'My conversion' });

  const moved = await sentBy(page, 'PUT', () => drag(button(page, 'Move or resize Drop-off'), -600, 400));
  expect(moved.widgets).toEqual([{ widgetId: widgets[1].id, x: 0, y: 4, w: 6, h: 4 }]);

  await page.getByRole('banner').getByRole('link', { name: /AI/ }).click();
  await openPreview(page, 'Track the checkout');
  expect(await namesIn(page, 'Will be deleted')).toEqual(['Drop-off', 'Newsletter']);
  await confirm(page, 'Undo 2 items');
  await button(page, 'Done').click();

  await page.goBack();
  await region(page, 'My conversion').getByText('Buy button').waitFor();
  await region(page, 'Drop-off').waitFor({ state: 'detached' });
  expect(await person.lists()).toMatchObject({
    rules: [{ name: 'Buy button' }],
    funnels: [{ name: 'Checkout' }],
    dashboards: [{ name: 'Sales' }],
    widgets: [{ title: 'My conversion', layout: widgets[0].layout }],
  });
});
