import fc from 'fast-check';
import { axisTicks } from '../../../web/app/src/analytics/shared/plot-geometry.js';

test("a chart's axis holds zero and every value, in a few whole steps", () => {
  fc.assert(
    fc.property(fc.array(fc.integer()), (values) => {
      const ticks = axisTicks(values, 1);
      expect(ticks[0]).toBeLessThanOrEqual(Math.min(0, ...values));
      expect(ticks.at(-1)).toBeGreaterThanOrEqual(Math.max(0, ...values));
      expect(ticks.every(Number.isInteger)).toBe(true);
      expect(ticks.length).toBeGreaterThanOrEqual(2);
      expect(ticks.length).toBeLessThanOrEqual(6);
    }),
  );
});
