import { compareValues, type Value } from '../../day-close/traffic/coded.js';
import { OTHER } from '../../day-close/traffic/columns.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import type { SplitTallies, Tally } from './count-funnels.js';

/** Of one funnel's split on one day. */
const MOST_VALUES = 10_000;

/** The tallies with the rarest values as one, or nothing if there are not too many. */
export function capTallies(tallies: Tally[]): Tally[] | undefined {
  const weights = new Map<Value, number>();
  for (const { value, total } of tallies) weights.set(value, (weights.get(value) ?? 0) + total);
  if (weights.size <= MOST_VALUES) return undefined;

  const ranked = [...weights].sort(([value, weight], other) => other[1] - weight || compareValues(value, other[0]));
  const kept = new Set(ranked.slice(0, MOST_VALUES).map(([value]) => value));
  const rest = new Map<number, number>();
  for (const { value, step, total } of tallies) if (!kept.has(value)) rest.set(step, (rest.get(step) ?? 0) + total);
  const others = [...rest].map(([step, total]) => ({ value: OTHER, step, total }));
  return [...tallies.filter(({ value }) => kept.has(value)), ...others];
}

/** A row of `funnel_total`. */
export function funnelRow({ of, capped }: Traffic, counted: SplitTallies, cappedTallies?: Tally[]): object {
  const tallies = cappedTallies ?? counted.tallies;
  return {
    project_id: of.projectId,
    key: counted.key,
    split: counted.split,
    day: of.day,
    part: of.part,
    capped: capped || cappedTallies !== undefined,
    value: tallies.map(({ value }) => value),
    step: tallies.map(({ step }) => step),
    total: tallies.map(({ total }) => total),
  };
}
