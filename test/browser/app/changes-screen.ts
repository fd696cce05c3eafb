import type { Locator, Page } from 'playwright-core';
import { connectAgent } from '../../support/mcp.js';
import type { TestServer } from '../../support/server.js';
import { showing, stepsVia, textIs } from '../../support/setup.js';

export const changesOf = (project: { id: string }) => `/projects/${project.id}/settings/changes`;

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const runNamed = (page: Page, name: string) => page.getByRole('article', { name, exact: true });

/** One group of the undo dialog, such as "Will be deleted". */
export const group = (page: Page, name: string) => page.getByRole('dialog').getByRole('region', { name, exact: true });

export async function namesIn(page: Page, groupName: string) {
  await group(page, groupName).waitFor();
  return (await group(page, groupName).locator('bdi').allTextContents()).sort();
}

export async function openPreview(page: Page, label: string, verb = 'Undo') {
  await button(runNamed(page, label), verb).click();
  await page.getByText('Nothing has changed yet.').waitFor();
}

export async function confirm(page: Page, label: string) {
  await button(page, label).click();
  await page.getByText(/The (undo|redo) went through/).waitFor();
}

/** An MCP client names two clicks, builds a funnel on one, and puts two widgets of that funnel on a dashboard. */
export async function setUpOverMcp(server: TestServer, project: { id: string }) {
  const { token } = await server.connect([project], 'write', 'Claude Code');
  const agent = await connectAgent(server.url, token);
  const run = await agent.call('start_setup_run', { projectId: project.id, label: 'Track the checkout' });
  const write = (tool: string, input: object) =>
    agent.call(tool, { projectId: project.id, setupRunId: run.id, ...input });

  const rule = await write('create_rule', { name: 'Buy button', conditions: textIs('Buy') });
  await write('create_rule', { name: 'Newsletter', conditions: textIs('Subscribe') });
  const funnel = await write('create_funnel', { name: 'Checkout', steps: stepsVia(rule) });
  const dashboard = await write('create_dashboard', { name: 'Sales' });
  const widget = (title: string) =>
    write('create_widget', { dashboardId: dashboard.id, title, query: showing(funnel) });
  const widgets = [await widget('Conversion'), await widget('Drop-off')];
  await agent.client.close();
  return { run, rule, funnel, dashboard, widgets };
}
