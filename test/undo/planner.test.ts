import { planUndo } from '../../src/setup-runs/undo/plan/plan-undo.js';

/** Plans the undo of `count` deletes in a project that is full again, and counts how often an item is looked at. */
function stepsToLeaveOut(count: number) {
  let steps = 0;
  const kind = {
    name: 'rule',
    limit: 'rules',
    definition: ['name'],
    get references() {
      steps++;
      return {};
    },
  };
  const states = (prefix: string) =>
    Array.from({ length: count }, (_, index) => ({ id: prefix + index, createdAt: '2027-03-01', name: 'Rule' }));
  const changes = states('old').map((before) => ({ kind: 'rule', itemId: before.id, before, after: null }));
  const items = new Map(states('new').map((state) => [state.id, { kind, state }]));

  const plan = planUndo(changes, { kinds: [kind], items, limits: { rules: count } });
  expect(plan.map(({ reason }) => reason)).toEqual(Array(count).fill('plan_limit'));
  return steps;
}

test('the work of leaving restores out of a full project grows in step with their number', () => {
  expect(stepsToLeaveOut(200) / stepsToLeaveOut(20)).toBeLessThan(12);
});
