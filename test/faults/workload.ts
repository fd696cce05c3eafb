import { setTimeout as sleep } from 'node:timers/promises';
import { type Api, ok } from '../support/api.js';
import { browserAt, postEvents, view } from '../support/events.js';
import type { TestServer } from '../support/server.js';
import { showing, Writer } from '../support/setup.js';

const VIEWS_A_BATCH = 3;
const SEESAW_RULES = 12;

export async function until(holds: () => unknown, withinMs = 90_000) {
  const deadline = performance.now() + withinMs;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`It never came true: ${holds}`);
    await sleep(10);
  }
}

/** Events, recorded writes and undos, all at once, with a ledger of what was acknowledged. */
export class Workload {
  /** The answers that were no success. A request that got no answer is not among them. */
  readonly refusals: string[] = [];
  readonly batches = new Set<string>();
  private readonly writes: { runId: string; itemId: string }[] = [];
  private readonly undone: string[] = [];
  private readonly swings: string[] = [];
  private sent = 0;
  private isRunning = false;
  private lanes: Promise<unknown>;

  /** The seesaw is a project whose one large run is undone and redone without pause. */
  private constructor(
    readonly project: { id: string },
    private readonly seesaw: { id: string },
    readonly token: string,
  ) {}

  static async prepare(server: TestServer) {
    const [project, seesaw] = [await server.createProject(), await server.createProject()];
    await ok(
      server.admin
        .in(project)
        .patch('', { limits: { funnels: 10_000, dashboards: 10_000, rules: 10_000, widgets: 10_000 } }),
    );
    const { token, api } = await server.connect([project, seesaw]);
    const run = await new Writer(api.in(seesaw)).startRun();
    for (let count = 0; count < SEESAW_RULES; count++) await run.rule();
    return new Workload(project, seesaw, token);
  }

  /** Each server gets every kind of work. */
  start(...servers: TestServer[]) {
    this.isRunning = true;
    const steps = servers.flatMap((server) => [
      ...Array(3).fill(() => this.sendBatch(server)),
      () => this.doTask(server),
    ]);
    this.lanes = Promise.all([...steps, () => this.swing(servers[0])].map((step) => this.repeat(step)));
  }

  /** Waits until each kind of work has been acknowledged once more. */
  async progress() {
    const counts = () => [this.batches.size, this.undone.length, this.swings.length];
    const before = counts();
    await until(() => counts().every((count, index) => count > before[index]));
  }

  async stop() {
    this.isRunning = false;
    await this.lanes;
  }

  /** All that was acknowledged is there, once. All else is there whole or not at all. */
  async verify(server: TestServer) {
    const api = server.admin.in(this.project);
    const question = { metrics: ['pageviews'], groupBy: ['path'], period: '12mo', limit: 20_000 };
    const { rows } = await ok(api.post('/query', question));
    expect(rows.filter(({ pageviews }) => pageviews !== VIEWS_A_BATCH)).toEqual([]);
    const stored = new Set(rows.map(({ path }) => path));
    expect([...this.batches].filter((path) => !stored.has(path))).toEqual([]);

    const person = new Writer(api);
    const runs = await Promise.all(
      (await allOf(api, '/setup-runs')).filter(({ label }) => label === 'Task').map(person.run),
    );
    const recorded = runs.flatMap(({ id, changes }) => changes.map(({ itemId }) => ({ runId: id, itemId })));
    expect(recorded).toEqual(expect.arrayContaining(this.writes));
    expect(runs.filter(({ id, status }) => this.undone.includes(id) && status !== 'undone')).toEqual([]);
    const standing = runs.filter(({ status }) => status === 'open').flatMap(({ changes }) => changes);
    const items = Object.values(await person.lists()).flat();
    expect(items.map(({ id }) => id).sort()).toEqual(standing.map(({ itemId }) => itemId).sort());

    const seesaw = server.admin.in(this.seesaw);
    const swings = await allOf(seesaw, '/setup-runs');
    expect(swings.map(({ id }) => id)).toEqual(expect.arrayContaining(this.swings));
    expect(swings.filter(({ changeCount }) => changeCount !== SEESAW_RULES)).toEqual([]);
    expect(await allOf(seesaw, '/rules')).toHaveLength(swings.length % 2 === 1 ? SEESAW_RULES : 0);
  }

  private async repeat(step: () => Promise<unknown>) {
    while (this.isRunning) {
      await step().catch(async ({ message }) => {
        if (message.includes(' answered ')) this.refusals.push(message);
        await sleep(50);
      });
    }
  }

  private agent(server: TestServer, project: { id: string }) {
    return new Writer(server.anonymous.with({ Authorization: `Bearer ${this.token}` }).in(project));
  }

  private async sendBatch(server: TestServer) {
    // In letters, because numbers in a path are scrubbed.
    const path = `/${String(this.sent++).replace(/\d/g, (digit) => 'ghijklmnop'[digit])}`;
    const browser = browserAt(server.anonymous, `203.0.113.${this.sent % 200}`);
    await ok(postEvents(browser, this.project, Array(VIEWS_A_BATCH).fill(view(path))));
    this.batches.add(path);
    await sleep(10);
  }

  /** Makes two runs, and undoes the first. */
  private async doTask(server: TestServer) {
    const agent = this.agent(server, this.project);
    const noted = (run, item) => (this.writes.push({ runId: run.id, itemId: item.id }), item);
    const [run, kept] = [await agent.startRun(), await agent.startRun()];
    noted(kept, await kept.rule());
    const funnel = noted(run, await run.funnel(noted(run, await run.rule())));
    noted(run, await run.widget(noted(run, await run.dashboard()), 'Funnel', showing(funnel)));
    await agent.undo(run);
    this.undone.push(run.id);
  }

  private async swing(server: TestServer) {
    const agent = this.agent(server, this.seesaw);
    // By id, which rises with time even while the clock stands still.
    const newest = (await allOf(agent.api, '/setup-runs'))
      .map(({ id }) => id)
      .sort()
      .at(-1);
    this.swings.push((await agent.undo({ id: newest })).undoRunId);
  }
}

async function allOf(api: Api, path: string, cursor?: string) {
  const { items, nextCursor } = await ok(api.get(path, { limit: 500, cursor }));
  return nextCursor ? [...items, ...(await allOf(api, path, nextCursor))] : items;
}
