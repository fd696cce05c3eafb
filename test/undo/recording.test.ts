import { ok } from '../support/api.js';
import { useServer } from '../support/server.js';
import { EMPTY, newScene, textIs, Writer } from '../support/setup.js';

const server = useServer();
const RULE = { name: 'Buy', conditions: textIs('Buy') };
const HEADER = 'X-Setup-Run-ID';
let project, key, person, agent;

beforeEach(async () => ({ project, key, person, agent } = await newScene(server)));

const listRuns = async (query = {}) => (await ok(person.api.get('/setup-runs', query))).items;

test('a write joins a run by the header, and answers with it', async () => {
  const run = await agent.startRun('Track the checkout');
  const { body: rule } = await run.api.post('/rules', RULE).expect(201).expect(HEADER, run.id);
  const renamed = await run.edit('rules', rule, { name: 'Pay' });
  await run.api.delete(`/rules/${rule.id}`).expect(204).expect(HEADER, run.id);

  expect(await person.run(run)).toMatchObject({
    label: 'Track the checkout',
    status: 'open',
    changeCount: 3,
    summary: 'Created 1 rule; changed 1 rule; deleted 1 rule',
    actor: { type: 'connection', name: 'Agent', connectionId: key.id },
    report: null,
    changes: [
      { kind: 'rule', itemId: rule.id, action: 'create', before: null, after: rule },
      { action: 'update', before: rule, after: renamed },
      { action: 'delete', before: renamed, after: null },
    ],
  });
});

test('a run cannot be joined through the body', async () => {
  const { id } = await agent.startRun();
  const { body } = await agent.api.post('/rules', { ...RULE, setupRunId: id }).expect(400);
  expect(body.errors).toEqual([{ field: 'setupRunId', message: 'is not a known field' }]);
});

test("a person's write without the header is not recorded, and an agent's gets a run of its own", async () => {
  expect((await person.api.post('/rules', RULE).expect(201)).get(HEADER)).toBeUndefined();
  expect(await listRuns()).toEqual([]);

  const answer = await agent.api.post('/rules', RULE).expect(201);
  expect(await listRuns()).toMatchObject([{ id: answer.get(HEADER), label: 'Create rule "Buy"', changeCount: 1 }]);
});

test('a refused write, or one that changes nothing, leaves no change and no run', async () => {
  const rule = await person.rule('Buy');
  await agent.api.post('/rules', { name: '' }).expect(400);
  const same = await agent.api.patch(`/rules/${rule.id}`, {
    name: ' Buy ',
    conditions: [...textIs('Buy'), ...textIs('buy')],
  });
  expect([same.status, same.get(HEADER)]).toEqual([200, undefined]);
  expect(await server.sql('SELECT FROM setup_run WHERE project_id = $1', [project.id])).toEqual([]);
});

test('deleting a dashboard records each of its widgets', async () => {
  const dashboard = await person.dashboard('Sales');
  await person.widget(dashboard);
  await person.widget(dashboard);
  const before = await person.lists();
  await agent.remove('dashboards', dashboard);

  const [run] = await listRuns();
  expect(run).toMatchObject({ label: 'Delete dashboard "Sales"', summary: 'Deleted 1 dashboard and 2 widgets' });
  await person.undo(run);
  expect(await person.lists()).toEqual(before);
});

test("an unknown run, another project's, another caller's and an undone one cannot be joined", async () => {
  const elsewhere = await (await newScene(server)).agent.startRun();
  const anothers = await new Writer((await server.connect([project])).api.in(project)).startRun();
  const persons = await person.startRun();
  const undone = await agent.startRun();
  const { undoRunId } = await agent.undo(undone);

  const join = async (id) => (await agent.api.with({ [HEADER]: id }).post('/rules', RULE)).body.code;
  for (const id of [crypto.randomUUID(), 'not an id', elsewhere.id, anothers.id, persons.id, undoRunId]) {
    expect(await join(id)).toBe('run_not_found');
  }
  expect(await join(undone.id)).toBe('run_undone');
  expect(await person.lists()).toEqual(EMPTY);
});

test('an undo ignores the header, and records its own writes in a new run', async () => {
  const [run, other] = [await agent.startRun('Mistake'), await agent.startRun()];
  const rule = await run.rule();
  const { undoRunId } = await other.undo(run);
  expect(await person.run({ id: undoRunId })).toMatchObject({
    type: 'undo',
    label: 'Undo: Mistake',
    changes: [{ itemId: rule.id, action: 'delete' }],
  });
  expect((await person.run(other)).changeCount).toBe(0);
});

test('runs are listed newest first, by time and connection, and across projects', async () => {
  const other = await server.connect([project]);
  await server.setTime('2027-03-01T10:00:00Z');
  await agent.rule('Early');
  await server.setTime('2027-03-01T12:00:00Z');
  await new Writer(other.api.in(project)).rule('Late');
  person = new Writer(server.admin.in(project));

  const labels = async (query) => (await listRuns(query)).map(({ label }) => label.split('"')[1]);
  expect(await labels({})).toEqual(['Late', 'Early']);
  expect(await labels({ since: '2027-03-01T11:00:00Z' })).toEqual(['Late']);
  expect(await labels({ until: '2027-03-01T12:00:00+01:00' })).toEqual(['Early']);
  await person.api.get('/setup-runs', { since: '2027-03-02T00:00:00Z', until: '2027-03-01T00:00:00Z' }).expect(400);
  expect(await labels({ connectionId: key.id })).toEqual(['Early']);
  expect((await ok(server.admin.get('/api/setup-runs', { limit: 2 }))).items).toEqual(await listRuns());
});

test('runs without changes are not listed, and are swept after a day', async () => {
  await server.setTime('2027-03-02T10:00:00Z');
  const [empty, used] = [await agent.startRun(), await agent.startRun()];
  await used.remove('rules', await used.rule());
  const report = await person.undo(used);
  expect((await listRuns()).map(({ id }) => id)).toEqual([used.id]);

  await server.setTime('2027-03-03T09:59:00Z');
  await server.runJobs();
  await person.api.get(`/setup-runs/${empty.id}`).expect(200);
  await server.setTime('2027-03-03T10:01:00Z');
  await server.runJobs();
  await person.api.get(`/setup-runs/${empty.id}`).expect(404);
  expect((await person.run(used)).report).toEqual(report);
});

describe('the database', () => {
  const withTrigger = async (table: string, body: string, check: () => Promise<void>) => {
    await server.sql(
      `CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body}; RETURN NULL; END $$`,
    );
    await server.sql(`CREATE TRIGGER fault AFTER INSERT ON ${table} FOR EACH ROW EXECUTE FUNCTION fault()`);
    await check().finally(() => server.sql('DROP FUNCTION fault CASCADE'));
  };

  test('keeps neither a write nor its record when a fault comes between them', () =>
    withTrigger('setup_change', `RAISE 'a secret fault'`, async () => {
      const { text } = await agent.api.post('/rules', RULE).expect(500);
      expect(text).not.toMatch(/secret|setup_change/);
      expect([await person.lists(), await listRuns()]).toEqual([EMPTY, []]);
    }));

  test('fails a run, and its preview, on a write that the subscriber missed', async () => {
    const run = await agent.startRun();
    const dashboard = await run.dashboard('Mine');
    const deleting = await agent.startRun();
    await deleting.remove('rules', await person.rule());

    await withTrigger('rule', `UPDATE dashboard SET name = 'Unseen' WHERE project_id = NEW.project_id`, async () => {
      await run.api.post('/rules', RULE).expect(500);
      await person.api.post(`/setup-runs/${deleting.id}/undo`, { dryRun: true }).expect(500);
    });
    expect(server.output).toContain('A write to dashboard inside a setup run was not recorded');
    expect(await person.lists()).toEqual({ ...EMPTY, dashboards: [dashboard] });
  });

  test.each([
    ['create', '{}', '{}'],
    ['update', null, '{}'],
    ['delete', '{}', '{}'],
  ])('refuses a %s with before %s and after %s', async (action, before, after) => {
    const { id } = await agent.startRun();
    const insert = `INSERT INTO setup_change (run_id, item_id, kind, created_at, action, before, after)
                    VALUES ($1, $1, 'rule', '2027-01-01', $2, $3, $4)`;
    await expect(server.sql(insert, [id, action, before, after])).rejects.toThrow('setup_change_shape');
  });
});
