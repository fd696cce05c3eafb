import fc from 'fast-check';
import { FairQueue } from '../../src/ingest/queue/fair-queue.js';
import { FairRoom } from '../../src/ingest/queue/fair-room.js';
import { GroupCommit } from '../../src/ingest/queue/group-commit.js';

test('every item leaves the queue once, in the order of its line', () => {
  const items = fc.array(fc.record({ line: fc.constantFrom('a', 'b', 'c'), weight: fc.integer({ min: 1, max: 30 }) }));
  fc.assert(
    fc.property(items, fc.integer({ min: 1, max: 100 }), (drawn, budget) => {
      const pushed = drawn.map((item, index) => ({ ...item, index }));
      const queue = new FairQueue();
      for (const item of pushed) queue.push(item.line, item);
      const taken = [];
      while (!queue.isEmpty) taken.push(...queue.take(budget));
      const byLine = (list) => list.toSorted((one, other) => one.line.localeCompare(other.line));
      expect(byLine(taken)).toEqual(byLine(pushed));
    }),
  );
});

test('a short line does not wait for a long one', () => {
  const queue = new FairQueue();
  for (let count = 0; count < 1000; count++) queue.push('busy', { weight: 1 });
  const quiet = { weight: 1 };
  queue.push('quiet', quiet);
  expect(queue.take(10)).toContain(quiet);
});

test('tenants that take all they can leave room for another, and get it back', () => {
  const room = new FairRoom(1000);
  const fill = (tenant) => Array.from({ length: 1000 }).filter(() => room.claim(tenant, 1)).length;
  expect([fill('a'), fill('b'), fill('c')]).toEqual([500, 250, 125]);
  room.release('a', 500);
  expect(fill('a')).toBe(312);
});

test('what waits too long is refused and never committed, while the running group is seen through', async () => {
  const committed = [];
  let finish, started;
  const hasStarted = new Promise((resolve) => (started = resolve));
  const commit = async (items) => {
    committed.push(...items);
    await new Promise((resolve) => started((finish = resolve)));
    return items;
  };
  const groups = new GroupCommit({ commit, groupWeight: 10, patienceMs: 200 });
  const first = groups.submit('a', 'first', 1);
  await hasStarted;
  await expect(groups.submit('a', 'second', 1)).rejects.toMatchObject({ code: 'unavailable' });
  finish();
  expect([await first, committed]).toEqual(['first', ['first']]);
});

test('senders that wait for their answers form two groups, one of which is stored while the other is answered', async () => {
  const log = [];
  const commit = async (items) => (log.push(items.length), await new Promise((done) => setTimeout(done, 5)), items);
  const groups = new GroupCommit({ commit, groupWeight: 100, patienceMs: 60_000 });
  const send = () => groups.submit('a', 'item', 1).then(() => log.at(-1) === 'answers' || log.push('answers'));
  await Promise.all(Array.from({ length: 64 }, send));
  expect(log).toEqual([32, 32, 'answers']);
});
