import type { Locator, Page } from 'playwright-core';
import { button } from '../app/changes-screen.js';

export const HOSTILE = '<img src=x onerror=alert(1)>';

export const dashboardAt = (project: { id: string }, dashboard: { id: string }) =>
  `/projects/${project.id}/dashboards/${dashboard.id}`;

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export async function chooseAction(page: Page, item: string, action: string) {
  await button(page, `Actions for ${item}`).click();
  await page.getByRole('menuitem', { name: action }).click();
}

export async function submit(page: Page, action: string) {
  await button(page.getByRole('dialog'), action).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** Does `act`, and gives the body of the write that it causes once that is answered. */
export async function sentBy(page: Page, method: string, act: () => Promise<unknown>) {
  const [response] = await Promise.all([page.waitForResponse((one) => one.request().method() === method), act()]);
  expect(response.ok()).toBe(true);
  return response.request().postDataJSON();
}

export async function drag(handle: Locator, right: number, down: number) {
  const { mouse } = handle.page();
  await handle.hover();
  const { x, y, width, height } = await handle.boundingBox();
  await mouse.down();
  await mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 4 });
  await mouse.up();
}

/** Answers a route with an outage until the returned function is called. */
export async function outage(page: Page, url: RegExp) {
  await page.route(url, (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  return () => page.unroute(url);
}
