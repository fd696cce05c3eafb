import { deepEqual, ok } from 'node:assert/strict';
import { sum } from '../support/timing.js';

/** How many rows the ranked reports are asked for. */
export const TOP = 100;

export const totalOf = (days: Map<string, Record<string, number>>, metric: string) =>
  sum([...days.values()].map((day) => day[metric]));

/** An answer that calls itself inexact may count a visitor more than once, and may miss none. */
export function checkVisitors(actual: number, expected: number, exact: boolean, what: string) {
  ok(exact ? actual === expected : actual >= expected, `${what}: ${actual} were reported, and ${expected} generated`);
}

export function checkLargest(actual: number[], expected: Map<unknown, number>, what: string) {
  const largest = [...Int32Array.from(expected.values()).sort().slice(-TOP).reverse()];
  deepEqual(actual, largest, `${what}: the largest are ${largest}, but ${actual} were reported`);
}

/** The rows are the largest, and each has its own count. */
export function checkRanking(rows: [string, number][], expected: Map<unknown, number>, exact: boolean, what: string) {
  ok(rows.length === Math.min(TOP, expected.size), `${what}: ${rows.length} rows of ${expected.size}`);
  for (const [key, count] of rows) checkVisitors(count, expected.get(key) ?? NaN, exact, `${what}, ${key}`);
  const counts = rows.map(([, count]) => count);
  if (exact) checkLargest(counts, expected, what);
}
