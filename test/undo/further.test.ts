import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { EMPTY, entryFor, newScene, showing, textIs, Writer } from '../support/setup.js';

const server = useServer({ now: '2027-03-01T08:00:00Z' });
let project, key, person, agent, setLimits;

beforeEach(async () => {
  await at('08:00');
  ({ project, key, person, agent, setLimits } = await newScene(server));
});

const instant = (time: string) => `2027-03-01T${time}:00Z`;
const at = (time: string) => server.setTime(instant(time));
const ruleNames = async () => (await person.lists()).rules.map(({ name }) => name);
const statusOf = async (run) => (await person.run(run)).status;

describe('redo', () => {
  test('brings back the state before the undo, as a new run, and the first run stays undone', async () => {
    const run = await agent.startRun('Task');
    const rule = await run.rule();
    await run.edit('rules', rule, { name: 'Renamed' });
    await run.widget(await run.dashboard(), 'Widget', showing(await run.funnel(rule)));
    const before = await person.lists();

    const report = await person.undo(run);
    const redo = await person.redo(report);
    expect(await person.lists()).toEqual(before);
    expect(await person.run(run)).toMatchObject({ status: 'undone', report });
    expect(await person.run({ id: report.undoRunId })).toMatchObject({ status: 'undone', changeCount: 4, report });
    expect(await person.run({ id: redo.undoRunId })).toMatchObject({
      type: 'redo',
      label: 'Redo: Task',
      actor: { type: 'person' },
      report: redo,
    });

    await person.redo(redo);
    expect(await person.lists()).toEqual(EMPTY);
  });
});

describe('part of a run', () => {
  test('takes a dashboard with its widgets, leaves the run open, and undoes each change at most once', async () => {
    const run = await agent.startRun();
    const rule = await person.rule('x');
    await run.edit('rules', rule, { name: 'y' });
    const dashboard = await run.dashboard();
    await run.widget(dashboard);

    expect((await person.undo(run, { items: [dashboard.id] })).counts.deleted).toBe(2);
    expect([await statusOf(run), await ruleNames()]).toEqual(['open', ['y']]);

    await person.undo(run, { items: [rule.id] });
    await person.edit('rules', rule, { name: 'y' });
    expect((await person.undo(run)).entries).toEqual([]);
    expect([await statusOf(run), await ruleNames()]).toEqual(['undone', ['y']]);
  });

  test('keeps what the rest of the run needs, without calling the run a later one', async () => {
    const run = await agent.startRun();
    const rule = await run.rule();
    await run.funnel(rule);
    const [entry] = (await person.undo(run, { items: [rule.id] })).entries;
    expect([entry.reason, entry.laterRunIds]).toEqual(['in_use', undefined]);
  });

  test('retries what an undo skipped', async () => {
    const rule = await person.rule();
    const run = await agent.startRun();
    await run.remove('rules', rule);
    await setLimits({ rules: 0 });
    const first = await person.undo(run);
    expect(entryFor(first, rule).reason).toBe('plan_limit');

    await setLimits({ rules: 1 });
    const retry = await person.undo(run, { items: [rule.id] });
    expect((await person.lists()).rules).toEqual([rule]);
    expect((await person.run(run)).report).toEqual(first);
    expect((await person.run({ id: retry.undoRunId })).report).toEqual(retry);
  });

  test('refuses an item that the run never touched', async () => {
    const run = await agent.startRun();
    await run.rule();
    const { body } = await person.api.post(`/setup-runs/${run.id}/undo`, { items: [project.id] }).expect(400);
    expect(body.detail).toContain(project.id);
  });
});

describe('many runs', () => {
  test('are undone as one list, also after one of them was undone alone', async () => {
    const [first, second] = [await agent.startRun(), await agent.startRun()];
    const rule = await first.rule();
    await second.edit('rules', rule, { name: 'Later' });
    const runIds = [first.id, ...entryFor(await person.undo(first), rule).laterRunIds];

    expect((await person.undoMany({ runIds })).entries).toMatchObject([{ outcome: 'deleted' }]);
    expect([await ruleNames(), await statusOf(second)]).toEqual([[], 'undone']);
  });

  test("since a time takes agents' changes in the span, and ends only the runs inside it", async () => {
    const [long, short, own] = [await agent.startRun(), await agent.startRun(), await person.startRun()];
    await long.rule('Before');
    await at('10:00');
    await long.rule('At the start');
    await short.rule('Inside');
    await own.rule("A person's");
    await at('12:00');
    await agent.rule('After');

    await person.undoMany({ since: instant('10:00'), until: instant('11:00') });
    expect(await ruleNames()).toEqual(['Before', "A person's", 'After']);
    expect([await statusOf(long), await statusOf(short), await statusOf(own)]).toEqual(['open', 'undone', 'open']);
  });

  test('since a time can be of one connection', async () => {
    await agent.rule('This one');
    await new Writer((await server.connect([project])).api.in(project)).rule('Another');
    await person.undoMany({ since: instant('08:00'), connectionId: key.id });
    expect(await ruleNames()).toEqual(['Another']);
  });

  test("since a time takes redos and an agent's undo of older changes, and leaves other undos alone", async () => {
    const runWith = async (name) => {
      const run = await agent.startRun();
      await run.rule(name);
      return run;
    };
    const [byAgent, byPerson] = [await runWith('Old, undone by the agent'), await runWith('Old, undone by a person')];
    await at('10:00');
    await agent.undo(byAgent);
    await person.undo(byPerson);
    await agent.undo(await runWith('New, undone by the agent'));
    await person.redo(await person.undo(await runWith('New, redone')));

    await person.undoMany({ since: instant('09:00') });
    expect(await ruleNames()).toEqual(['Old, undone by the agent']);
    expect((await person.undoMany({ since: instant('09:00') })).entries).toEqual([]);
  });

  test("since a time does not reverse itself when all that it took was an agent's undo", async () => {
    const run = await agent.startRun();
    await run.rule('Old');
    await at('10:00');
    await agent.undo(run);
    for (const restored of [1, 0]) {
      expect((await person.undoMany({ since: instant('09:00') })).counts).toMatchObject({ restored, deleted: 0 });
    }
  });

  test.each([
    [{}, 'since'],
    [{ runIds: [crypto.randomUUID()], since: instant('08:00') }, 'runIds'],
    [{ since: instant('10:00'), until: instant('09:00') }, 'until'],
    [{ since: '2027-03-01 10:00' }, 'since'],
  ])('%j is refused, naming %s', async (input, field) => {
    expect((await person.api.post('/setup-runs/undo', input).expect(400)).body.errors).toMatchObject([{ field }]);
  });
});

test("a connection undoes connections' runs, but neither a person's nor what a person undid", async () => {
  const another = await new Writer((await server.connect([project])).api.in(project)).startRun();
  const [own, persons] = [await agent.startRun(), await person.startRun()];
  for (const run of [another, own, persons]) await run.rule();
  const report = await person.undo(own);

  await agent.undo(another);
  for (const id of [persons.id, report.undoRunId]) await agent.api.post(`/setup-runs/${id}/undo`, {}).expect(403);
  await person.redo(report);
  expect((await agent.undoMany({ since: instant('08:00') })).entries).toEqual([]);
});

test("an item's history says who changed what, in words, also once it is deleted", async () => {
  const run = await agent.startRun('Tidy up');
  const rule = await run.rule('Buy button');
  const funnel = await run.funnel(rule);
  await run.edit('rules', rule, { conditions: textIs('Buy now') });
  await person.undo(run);

  const history = (item, query = {}) => ok(person.api.get(`/items/${item.id}/history`, query));
  const first = await history(rule, { limit: 2 });
  expect(first.items).toMatchObject([
    { action: 'delete', actor: { type: 'person' }, runLabel: 'Undo: Tidy up' },
    {
      description: 'conditions: text equals Buy → text equals Buy now',
      runId: run.id,
      actor: { name: 'Agent' },
      undone: true,
    },
  ]);
  expect(await history(rule, { cursor: first.nextCursor })).toMatchObject({
    items: [{ action: 'create' }],
    nextCursor: null,
  });
  expect((await history(funnel)).items[1].description).toBe('name: Funnel; steps: page /, then rule Buy button');
});

test('while a project is frozen, connections read and preview, and people do everything', async () => {
  const run = await agent.startRun();
  const rule = await run.rule();
  await ok(person.api.patch('', { frozen: true }));

  for (const request of [
    () => run.api.delete(`/rules/${rule.id}`),
    () => agent.api.post('/setup-runs', { label: 'More' }),
    () => agent.api.post(`/setup-runs/${run.id}/undo`, { dryRun: false }),
    () => agent.api.post('/setup-runs/undo', { since: instant('08:00'), dryRun: false }),
    () => agent.api.post('/setup/apply', { setup: {}, dryRun: false }),
  ]) {
    expect((await request().expect(403)).body).toMatchObject({
      code: 'project_frozen',
      detail: expect.stringContaining('froze'),
    });
  }
  await agent.api.get('/rules').expect(200);
  await agent.api.post('/setup/apply', { setup: {} }).expect(200);
  expect((await agent.preview(run)).counts.deleted).toBe(1);
  await person.dashboard();
  await person.undo(run);

  await ok(person.api.patch('', { frozen: false }));
  await agent.rule();
});
