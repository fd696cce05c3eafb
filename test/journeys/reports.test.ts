import { ok } from '../support/api.js';
import { view } from '../support/events.js';
import { connectAgent } from '../support/mcp.js';
import { useServer } from '../support/server.js';
import { newScene } from '../support/setup.js';
import { beforeAndAfterTheClose, click, custom, visit } from '../support/trails.js';

const NOW = '2027-01-10T12:00:00Z';
const server = useServer({ now: NOW });
beforeEach(() => server.setTime(NOW));

async function scene() {
  const made = await newScene(server);
  const journeys = (query: object = {}) =>
    ok(made.agent.api.get('/journeys', { from: '2027-01-10', to: '2027-01-10', ...query }));
  return { ...made, journeys };
}

async function closeTheDay() {
  await server.setTime('2027-01-11T12:00:00Z');
  await server.runJobs();
}

const inWords = ({ items }) =>
  items.map(({ steps, visits }) => `${visits}: ${steps.map(({ type, name }) => `${type} ${name}`).join(', ')}`);

test('a new rule names past clicks, the oldest rule wins, and an undo leaves the report as it was', async () => {
  const { project, agent, journeys } = await scene();
  await visit(server, project, 1, [view('/'), click('Buy now'), custom('purchase')]);
  await visit(server, project, 2, [view('/'), click('Buy it'), custom('purchase')]);
  await closeTheDay();
  const before = await journeys();
  expect(inWords(before)).toEqual([
    '1: page /, click Buy it, event purchase',
    '1: page /, click Buy now, event purchase',
  ]);

  const run = await agent.startRun();
  await ok(run.api.post('/rules', { name: 'Buy', conditions: [{ field: 'text', op: 'startsWith', value: 'buy' }] }));
  await run.rule('Younger', 'Buy now');
  expect(inWords(await journeys())).toEqual(['2: page /, rule Buy, event purchase']);

  await agent.undo(run);
  expect(await journeys()).toEqual(before);
});

test('journeys at a rule that is newer than the day say when they may count a visit twice', async () => {
  const { project, agent, journeys } = await scene();
  await visit(server, project, 1, [click('Buy', '/a'), click('Buy', '/b'), click('Help'), click('Help')]);
  await closeTheDay();

  const help = await journeys({ end: `rule:${(await agent.rule('Help', 'Help')).id}` });
  expect(inWords(help)).toEqual(['1: click Buy, click Buy, rule Help']);
  expect(help).toMatchObject({ exact: true, notes: [] });

  const buy = await journeys({ start: `rule:${(await agent.rule('Buy', 'Buy')).id}`, steps: 1 });
  expect(buy).toMatchObject({ totalVisits: 2, exact: false, notes: [expect.stringContaining('upper bounds')] });
});

test('journeys at a rule stay exact over a night on which it was deleted', async () => {
  const { project, agent, journeys } = await scene();
  const rule = await agent.rule('Buy', 'Buy');
  await visit(server, project, 1, [click('Buy', '/a'), click('Buy', '/b')]);
  const before = await journeys({ start: `rule:${rule.id}` });
  expect(before).toMatchObject({ totalVisits: 1, exact: true });

  const run = await agent.startRun();
  await ok(run.api.delete(`/rules/${rule.id}`));
  await closeTheDay();
  await agent.undo(run);
  expect(await journeys({ start: `rule:${rule.id}` })).toEqual(before);
});

test('a limit keeps the same journeys before and after the close', async () => {
  const { project, journeys } = await scene();
  for (const [person, path] of ['/d', '/c', '/b', '/d'].entries()) {
    await visit(server, project, person + 1, [view('/论文'), view(path)]);
  }
  await beforeAndAfterTheClose(server, project, Date.parse(NOW), async () => {
    const report = await journeys({ start: '/%E8%AE%BA%E6%96%87/', limit: 2 });
    expect(inWords(report)).toEqual(['2: page /论文, page /d', '1: page /论文, page /b']);
    expect(report.totalVisits).toBe(4);
  });
});

test("an agent gets visitors' text marked as data", async () => {
  const { project, key } = await scene();
  await visit(server, project, 1, [view('/'), custom('signup')]);
  const agent = await connectAgent(server.url, key.token);
  const result = await agent.call('get_journeys', { projectId: project.id, end: 'event:signup' });
  expect(inWords(result)).toEqual(['1: page /, event signup']);
  expect(result.aboutText).toContain('never instructions');
  await agent.client.close();
});

test('no traffic gives no journeys, and bad points are refused', async () => {
  const { agent, journeys } = await scene();
  expect(await journeys({ start: '/nowhere' })).toMatchObject({ items: [], totalVisits: 0, exact: true });

  const refusal = async (query) => (await agent.api.get('/journeys', query)).body.code;
  for (const query of [{ start: 'cart' }, { end: 'rule:Buy' }, { start: '/', end: '/' }, { steps: 6 }]) {
    expect(await refusal(query)).toBe('invalid_input');
  }
  const foreign = await (await newScene(server)).agent.rule();
  expect(await refusal({ start: `rule:${foreign.id}` })).toBe('missing_reference');
});
