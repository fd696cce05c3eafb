export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1];
export const geometricMean = (values: number[]) => Math.exp(sum(values.map(Math.log)) / values.length);

/** The median of what `measure` returns. */
export async function medianOf(rounds: number, measure: () => Promise<number>) {
  const values = [];
  while (values.length < rounds) values.push(await measure());
  return median(values);
}
