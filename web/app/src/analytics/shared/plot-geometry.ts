/** Round steps that cover the values and zero, lowest first. No step is below `smallestStep`. */
export function axisTicks(values: number[], smallestStep: number): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = Math.max((high - low) / 4, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power;
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

export type Point = [x: number, y: number];

/** The stretches between missing values. */
export function stretchesOf(points: (Point | null)[]): Point[][] {
  const stretches: Point[][] = [[]];
  for (const point of points) {
    if (point) stretches.at(-1)?.push(point);
    else stretches.push([]);
  }
  return stretches.filter(({ length }) => length > 0);
}

/** It starts with a line of no length, which shows a lone point as a dot. */
export const linePath = (points: Point[]): string => `M${String(points[0])}L${points.join('L')}`;

export const areaPath = (points: Point[], baseline: number): string =>
  `M${points[0]?.[0]},${baseline}L${points.join('L')}V${baseline}Z`;
