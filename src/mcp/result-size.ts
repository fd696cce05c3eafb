/** Clients cut results at 10,000 tokens. JSON full of ids takes about a token for every two bytes. */
export const MAX_RESULT_BYTES = 15_000;

type Result = Record<string, unknown>;

export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** The largest count from 1 to `max` that fits, or 1. */
function largestFitting(max: number, fits: (count: number) => boolean): number {
  let [low, high] = [1, max];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The list that a result's `nextCursor` continues. */
export const pagedListOf = (result: Result): unknown[] => Object.values(result).find(Array.isArray) ?? [];

/** How long a page may be. Whatever else the result holds can be cut, so the page gets at least half of the room. */
export function fittingPageLength(result: Result): number {
  const page = pagedListOf(result);
  const room = Math.max(MAX_RESULT_BYTES - (sizeOf(result) - sizeOf(page)), MAX_RESULT_BYTES / 2);
  return largestFitting(page.length, (count) => sizeOf(page.slice(0, count)) <= room);
}

/** How many entries of a list stay. */
type Allowance = (list: unknown[], key: string) => number;

const MAX_KEPT = 1000;

const skipsIn = (entries: unknown[]): number => entries.filter((entry) => (entry as Result).reason).length;

/** In the order in which they are tried. An undo's report gives up no skip and no loss while it lists anything else. */
const WAYS_TO_CUT: ((count: number) => Allowance)[] = [
  (count) => (list, key) => (key === 'entries' ? Math.max(count, skipsIn(list)) : Infinity),
  (count) => (list, key) => (key === 'entries' ? Math.min(count, skipsIn(list) || 1) : count),
];

/** Cuts the longest lists from their ends, and counts what is cut beside each. A cut `page` would break its cursor. */
export function cutToFit(result: Result, page?: unknown[]): Result {
  const fits = (value: unknown): boolean => sizeOf(value) <= MAX_RESULT_BYTES;
  if (fits(result)) return result;
  let cut: unknown;
  for (const way of WAYS_TO_CUT) {
    const cutTo = (count: number): unknown => cutLists(result, way(count), page);
    cut = cutTo(largestFitting(MAX_KEPT, (count) => fits(cutTo(count))));
    if (fits(cut)) break;
  }
  const aboutLength =
    'Too long to show whole: each list with an "Omitted" count beside it lacks that many last entries.';
  return { aboutLength, ...(cut as Result) };
}

function cutLists(value: unknown, allowance: Allowance, page?: unknown[]): unknown {
  if (value === page || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((entry) => cutLists(entry, allowance, page));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, field]: [string, unknown]): [string, unknown][] => {
      const length = Array.isArray(field) ? allowance(field, key) : Infinity;
      if (field === page || !Array.isArray(field) || field.length <= length)
        return [[key, cutLists(field, allowance, page)]];
      return [
        [key, cutLists(field.slice(0, length), allowance, page)],
        [`${key}Omitted`, field.length - length],
      ];
    }),
  );
}
