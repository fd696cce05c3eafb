import { ok } from '../support/api.js';
import { view } from '../support/events.js';
import { useServer } from '../support/server.js';
import { newScene, stepsVia, textIs } from '../support/setup.js';
import { click, visit } from '../support/trails.js';

const dayNumbered = (number: number) => new Date(Date.UTC(2027, 0, number)).toISOString().slice(0, 10);
const server = useServer({ now: `${dayNumbered(1)}T12:00:00Z` });

async function goTo(day: number) {
  await server.setTime(`${dayNumbered(day)}T12:00:00Z`);
  await server.runJobs();
}

/** On day 1, a funnel from / to a click on Buy. */
async function shop() {
  await goTo(1);
  const { project, agent } = await newScene(server);
  const rule = await agent.rule('Buy');
  const funnel = await agent.funnel(rule, 'Checkout');
  const report = (query: object = {}, { id } = funnel) =>
    ok(agent.api.get(`/funnels/${id}/report`, { from: dayNumbered(1), to: dayNumbered(200), ...query }));
  const buyOn = async (day: number, text = 'Buy') => {
    await goTo(day);
    await visit(server, project, 1, [view('/'), click(text)]);
  };
  return { project, agent, rule, funnel, report, buyOn };
}

const visitors = (report) => report.steps.map((step) => step.visitors);
const lossOf = (funnel, days: number, words: RegExp) => ({
  kind: 'funnel',
  itemId: funnel.id,
  days,
  message: expect.stringMatching(words),
});

test('a funnel counts the whole day of its creation, and earlier days are missing', async () => {
  const { agent, rule, report, buyOn } = await shop();
  await buyOn(1);
  await buyOn(3);
  const later = await ok(
    agent.api.post('/funnels', { name: 'Later', steps: [{ type: 'page', path: '*' }, stepsVia(rule)[1]] }),
  );
  await goTo(5);

  const byDay = await report({ groupBy: 'day' }, later);
  expect(byDay).toMatchObject({ countedDays: 3, missingDays: [dayNumbered(1), dayNumbered(2)] });
  expect(byDay.groups).toEqual([
    { value: dayNumbered(3), visitors: [1, 1], conversionRate: 1 },
    { value: dayNumbered(4), visitors: [0, 0], conversionRate: null },
    { value: dayNumbered(5), visitors: [0, 0], conversionRate: null },
  ]);
});

test('equal definitions share a history, however their rules are named and spelled', async () => {
  const { agent, report, buyOn } = await shop();
  await buyOn(1);
  await goTo(4);
  const twin = await agent.funnel(await agent.rule('Another name', 'BUY'));
  expect(await report({}, twin)).toMatchObject({ countedDays: 4, missingDays: [], earlierDefinitions: [] });
  expect(visitors(await report({}, twin))).toEqual([1, 1]);
});

test('an edit of its rule starts a new history, and the earlier one can be viewed', async () => {
  const { agent, rule, report, buyOn } = await shop();
  await buyOn(1);
  await goTo(3);
  await agent.edit('rules', rule, { name: 'Renamed' });
  expect(await report()).toMatchObject({ countedDays: 3, earlierDefinitions: [] });

  await agent.edit('rules', rule, { conditions: textIs('Order') });
  const edited = await report();
  expect(edited.countedDays).toBe(1);
  expect(visitors(edited)).toEqual([0, 0]);
  expect(edited.earlierDefinitions).toMatchObject([
    { steps: ['/', 'Click where text equals buy'], firstDay: dayNumbered(1) },
  ]);
  const earlier = await report({ definition: edited.earlierDefinitions[0].key });
  expect(earlier.countedDays).toBe(3);
  expect(visitors(earlier)).toEqual([1, 1]);
});

test('undoing a delete on the 30th day loses no day', async () => {
  const { agent, funnel, report, buyOn } = await shop();
  await buyOn(1);
  const run = await agent.startRun();
  await run.remove('funnels', funnel);
  await buyOn(15);
  await buyOn(30);
  await goTo(31);

  expect((await agent.undo(run)).losses).toEqual([lossOf(funnel, 0, /no day lost/)]);
  expect(await report()).toMatchObject({ countedDays: 31, missingDays: [] });
  expect(visitors(await report())).toEqual([3, 3]);
});

test('a later undo says which days are lost, and they are then missing', async () => {
  const { agent, funnel, report, buyOn } = await shop();
  const run = await agent.startRun();
  await run.remove('funnels', funnel);
  for (const day of [31, 32, 35]) await buyOn(day);

  const preview = await agent.preview(run);
  expect(preview.losses).toEqual([lossOf(funnel, 3, /3 days .*2027-02-01 and 2027-02-03.*nor a redo recovers/)]);
  expect((await agent.undo(run)).losses).toEqual(preview.losses);
  expect(await report()).toMatchObject({ countedDays: 32, missingDays: [32, 33, 34].map(dayNumbered) });
  expect(visitors(await report())).toEqual([2, 2]);
});

test('undoing a creation gives the counted days that go, and a redo recovers them', async () => {
  const { agent, report, buyOn } = await shop();
  const run = await agent.startRun();
  const funnel = await run.funnel(await run.rule('Order', 'Order'));
  await buyOn(2, 'Order');
  await goTo(4);

  const undone = await agent.undo(run);
  expect(undone.losses).toEqual([lossOf(funnel, 4, /4 counted days\. A redo recovers .* within 30 days/)]);
  await buyOn(20, 'Order');
  await goTo(34);
  await agent.redo(undone);
  expect(await report({}, funnel)).toMatchObject({ countedDays: 34, missingDays: [] });
  expect(visitors(await report({}, funnel))).toEqual([2, 2]);
});

test("undoing a rule's edit names the funnels that use it, and no others", async () => {
  const { agent, rule, funnel, report, buyOn } = await shop();
  const other = await agent.funnel(await agent.rule('Help', 'Help'));
  await buyOn(3);
  const run = await agent.startRun();
  await run.edit('rules', rule, { conditions: textIs('Order') });
  await run.edit('funnels', other, { name: 'Only renamed' });

  await buyOn(10);
  expect((await agent.preview(run)).losses).toEqual([lossOf(funnel, 0, /earlier definition, which has missed no day/)]);
  expect((await report()).countedDays).toBe(8);

  await goTo(40);
  const undone = await agent.undo(run);
  expect(undone.losses).toEqual([lossOf(funnel, 6, /without 6 days .* a redo recovers/)]);
  expect((await report()).missingDays).toHaveLength(6);
  expect(visitors(await report())).toEqual([2, 2]);
  // The edited definition never counted the two days before the edit.
  expect((await agent.preview({ id: undone.undoRunId })).losses).toEqual([lossOf(funnel, 2, /loses 2 days/)]);
});

test('churn cannot push out a long-lived definition', async () => {
  const { project, agent, funnel, report, buyOn } = await shop();
  await buyOn(5);
  const run = await agent.startRun();
  await run.remove('funnels', funnel);

  for (const round of [0, 1, 2]) {
    const steps = (index: number) => ['/', `/churn-${round}-${index}`].map((path) => ({ type: 'page', path }));
    const funnels = Array.from({ length: 100 }, (_, index) => ({ name: `Churn ${index}`, steps: steps(index) }));
    const churn = await agent.startRun();
    await ok(churn.api.post('/setup/apply', { setup: { funnels }, dryRun: false }));
    await buyOn(6 + round);
    await agent.undo(churn);
  }
  await buyOn(9);
  await goTo(10);
  const counting = `SELECT count(*)::int FROM counted_definition WHERE project_id = $1 AND kind = 'funnel' AND last_day >= $2`;
  expect(await server.sql(counting, [project.id, dayNumbered(10)])).toEqual([{ count: 200 }]);

  expect((await agent.undo(run)).losses).toEqual([lossOf(funnel, 0, /no day lost/)]);
  expect(visitors(await report())).toEqual([5, 5]);
}, 60_000);
