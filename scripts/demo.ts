// Plays Tallyback's main job against a server of its own: an agent sets up a project, a person edits, one undo.
import { ok } from '../test/support/api.js';
import { connectAgent } from '../test/support/mcp.js';
import { TestServer } from '../test/support/server.js';

const heading = (text: string) => console.log(`\n${text}\n${'─'.repeat(text.length)}`);

console.log('Starting a server on a throwaway database…');
const server = await new TestServer().start();
try {
  const project = await server.createProject({ name: 'Shoe shop' });
  const person = server.admin.in(project);
  const mcp = await connectAgent(server.url, (await server.connect([project], 'write', 'Assistant')).token);
  const projectId = project.id;

  heading('1. An agent sets up the project over MCP');
  const { setupRunId } = await mcp.call('start_setup_run', { projectId, label: 'Track the checkout' });
  let writes = 0;
  const write = async (tool: string, args: object) => {
    const item = await mcp.call(tool, { projectId, setupRunId, ...args });
    console.log(`${String(++writes).padStart(4)}  ${tool.padEnd(18)} ${item.name ?? item.title ?? item.text ?? ''}`);
    return item;
  };

  const rules = [];
  for (const name of ['Add to cart', 'Check out', 'Pay now', 'Sign up', 'Search', 'Size guide']) {
    rules.push(await write('create_rule', { name, conditions: [{ field: 'text', op: 'equals', value: name }] }));
  }
  const page = (path: string) => ({ type: 'page', path });
  const click = (index: number) => ({ type: 'rule', ruleId: rules[index].id });
  const checkout = await write('create_funnel', { name: 'Checkout', steps: [page('/products/*'), click(0), click(2)] });
  const signUp = await write('create_funnel', { name: 'Sign-up', steps: [page('/'), click(3)] });
  const sales = await write('create_dashboard', { name: 'Sales' });
  const traffic = await write('create_dashboard', { name: 'Traffic' });

  const widget = (dashboard: { id: string }, title: string, query: object) =>
    write('create_widget', { dashboardId: dashboard.id, title, query });
  const stats = (metric: string, dimension: string) => ({ type: 'stats', metrics: [metric], groupBy: [dimension] });
  const renamed = await widget(sales, 'Checkout funnel', { type: 'funnel', funnelId: checkout.id });
  const dragged = await widget(sales, 'Sign-up funnel', { type: 'funnel', funnelId: signUp.id });
  await widget(sales, 'Clicks by feature', stats('clicks', 'rule'));
  await widget(sales, 'Broken buttons', { type: 'clickProblems' });
  await widget(traffic, 'Visitors by day', stats('visitors', 'day'));
  await widget(traffic, 'Top pages', stats('pageviews', 'path'));
  await widget(traffic, 'Top sources', stats('visitors', 'source'));
  await write('create_annotation', { day: project.createdAt.slice(0, 10), text: 'Checkout tracking added' });
  await write('update_rule', { ruleId: rules[4].id, name: 'Product search' });
  await write('delete_rule', { ruleId: rules[5].id });

  heading('2. A person edits some of it');
  await ok(person.patch(`/dashboards/${sales.id}/widgets/${renamed.id}`, { title: 'Our checkout' }));
  console.log('  renames the widget "Checkout funnel" to "Our checkout"');
  await ok(person.patch(`/dashboards/${sales.id}/widgets/${dragged.id}`, { layout: { x: 0, y: 8, w: 12, h: 4 } }));
  console.log('  drags the widget "Sign-up funnel" to the bottom');

  heading('3. The preview of the undo: nothing changes yet');
  const preview = await mcp.call('undo_setup_run', { projectId, setupRunId });
  for (const { outcome, message } of preview.entries) console.log(`  ${outcome.padEnd(10)} ${message}`);
  for (const { message } of preview.losses) console.log(`  ${'loss'.padEnd(10)} ${message}`);

  heading('4. One undo');
  const report = await mcp.call('undo_setup_run', {
    projectId,
    setupRunId,
    dryRun: false,
    fingerprint: preview.fingerprint,
  });
  console.log(`  ${report.counts.deleted} items are deleted, and ${report.counts.skipped} stay.`);

  heading('5. What the project holds now, and why');
  const setup = await mcp.call('export_setup', { projectId });
  const remaining = {
    rule: setup.rules,
    funnel: setup.funnels,
    dashboard: setup.dashboards,
    widget: setup.dashboards.flatMap(({ widgets }) => widgets),
    annotation: setup.annotations,
  };
  for (const [kind, items] of Object.entries(remaining)) {
    for (const item of items) {
      const name = item.name ?? item.title ?? item.text;
      const { reason } = report.entries.find((entry) => entry.kind === kind && entry.name === name);
      console.log(`  ${kind.padEnd(10)} ${name.padEnd(14)} ${reason}`);
    }
  }
  await mcp.client.close();
} finally {
  await server.stop();
}
