import { ok } from '../support/api.js';
import { TestServer, useServer } from '../support/server.js';
import { EMPTY, newScene, stepsVia, textIs, Writer } from '../support/setup.js';
import { onPostgres } from '../support/test-database.js';
import { danglingIds } from './random-history.js';

// The embedded database has one connection, so it cannot show a race.
(onPostgres ? describe : describe.skip)('across two replicas', () => {
  const server = useServer();
  let replica: TestServer;
  beforeAll(async () => (replica = await new TestServer({ database: server.database }).start()));
  afterAll(() => replica.stop());

  const onReplica = ({ api }: Writer, project) => new Writer(replica.anonymous.with(api.headers).in(project));
  const times = <Result>(count: number, work: (index: number) => Result) =>
    Promise.all(Array.from({ length: count }, (_, index) => work(index)));
  const rule = (name: string) => ({ name, conditions: textIs(name) });

  test('a write racing an undo is either undone with its run or refused', async () => {
    const { project, person, agent } = await newScene(server);
    for (let round = 0; round < 5; round++) {
      const run = await agent.startRun();
      const writes = times(12, async (index) => {
        await new Promise((resolve) => setTimeout(resolve, index * 3));
        return run.api.post('/rules', rule(`Rule ${index}`));
      });
      await run.rule();
      const [answers, report] = await Promise.all([writes, onReplica(person, project).undo(run)]);

      const refused = answers.filter(({ status }) => status !== 201);
      expect(refused.map(({ body }) => body.code)).toEqual(refused.map(() => 'run_undone'));
      expect(report.counts.deleted).toBe(1 + answers.length - refused.length);
      expect(await person.lists()).toEqual(EMPTY);
    }
  });

  test("a person's funnel racing the undo of its rule either keeps the rule or is refused", async () => {
    const { project, person, agent } = await newScene(server);
    for (let round = 0; round < 10; round++) {
      const run = await agent.startRun();
      const steps = stepsVia(await run.rule());
      const [funnel, report] = await Promise.all([
        onReplica(person, project).api.post('/funnels', { name: 'Mine', steps }),
        person.undo(run),
      ]);
      expect([funnel.body.code, report.entries[0].reason]).toEqual(
        funnel.ok ? [undefined, 'in_use'] : ['missing_reference', null],
      );
    }
    expect(danglingIds(await person.lists())).toEqual([]);
  });

  test('racing undos undo once, and all get that report', async () => {
    const { project, person, agent } = await newScene(server);
    const run = await agent.startRun();
    await times(5, () => run.rule());
    const reports = await times(6, (index) => (index % 2 ? person : onReplica(person, project)).undo(run));
    expect(reports).toEqual(Array(6).fill(reports[0]));
    expect((await ok(person.api.get('/setup-runs'))).items).toMatchObject([
      { type: 'undo', changeCount: 5 },
      { id: run.id },
    ]);
  });

  test('creates racing a limit fill it exactly', async () => {
    const { project, person, agent, setLimits } = await newScene(server);
    await setLimits({ rules: 3 });
    const answers = await times(20, (index) =>
      (index % 2 ? agent : onReplica(agent, project)).api.post('/rules', rule(`R${index}`)),
    );
    expect(answers.map(({ body }) => body.code ?? 'created').sort()).toEqual([
      ...Array(3).fill('created'),
      ...Array(17).fill('plan_limit'),
    ]);
    expect((await person.lists()).rules).toHaveLength(3);
  });

  test('once a freeze is answered, no write of a connection commits on any replica', async () => {
    const { project, person, agent } = await newScene(server);
    const writes = times(20, (index) => onReplica(agent, project).api.post('/rules', rule(`R${index}`)));
    await agent.rule();
    await ok(person.api.patch('', { frozen: true }));
    const atFreeze = await person.lists();
    await writes;
    await onReplica(agent, project).api.post('/rules', rule('Late')).expect(403);
    expect(await person.lists()).toEqual(atFreeze);
  });
});
