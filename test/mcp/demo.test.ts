import { execFileSync } from 'node:child_process';

test("the demo's story ends with the renamed widget and what it needs", () => {
  const story = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/demo.ts']).toString();
  const [, ending] = story.split(/What the project holds now, and why\n─+\n/);
  expect(
    ending
      .trim()
      .split('\n')
      .map((line) => line.trim().split(/\s{2,}/)),
  ).toEqual([
    ['rule', 'Add to cart', 'in_use'],
    ['rule', 'Pay now', 'in_use'],
    ['funnel', 'Checkout', 'in_use'],
    ['dashboard', 'Sales', 'in_use'],
    ['widget', 'Our checkout', 'edited_since'],
  ]);
});
