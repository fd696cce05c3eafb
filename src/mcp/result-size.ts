/** Clients cut results at 10,000 tokens. JSON full of ids takes about a token for every two bytes. */
const MAX_RESULT_BYTES = 15_000;
const MAX_CURSOR_BYTES = 100;
const MAX_KEPT = 1000;

const ABOUT_LENGTH =
  'Too long to show whole: each list with an "Omitted" count beside it lacks that many last entries. ' +
  'For statistics, a shorter range or a filter gives fewer.';

export type Result = Record<string, unknown>;

export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export const fits = (value: unknown): boolean => sizeOf(value) <= MAX_RESULT_BYTES;

/** The largest count from 1 to `max` that is small enough, or 1. */
function largestCount(max: number, isSmallEnough: (count: number) => boolean): number {
  let [low, high] = [1, max];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (isSmallEnough(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The list that a result's `nextCursor` continues. */
export const pagedListOf = (result: Result): unknown[] => Object.values(result).find(Array.isArray) ?? [];

/** How long a page may be. Whatever else the result holds can be cut, so the page gets at least half of the room. */
export function fittingPageLength(result: Result): number {
  const page = pagedListOf(result);
  const besides = sizeOf(result) - sizeOf(page) + MAX_CURSOR_BYTES;
  const room = Math.max(MAX_RESULT_BYTES - besides, MAX_RESULT_BYTES / 2);
  return largestCount(page.length, (count) => sizeOf(page.slice(0, count)) <= room);
}

/** How many entries of a list stay. */
type Allowance = (list: unknown[], key: string) => number;

const skipsIn = (entries: unknown[]): number => entries.filter((entry) => (entry as Result).reason).length;

/** In the order in which they are tried. An undo's report gives up no skip and no loss while it lists anything else. */
const WAYS_TO_CUT: ((count: number) => Allowance)[] = [
  (count) => (list, key) => (key === 'entries' ? Math.max(count, skipsIn(list)) : Infinity),
  (count) => (list, key) => (key === 'entries' ? Math.min(count, skipsIn(list) || 1) : count),
];

/**
 * Cuts the longest lists from their ends, and counts what is cut beside each. A `page` keeps all its entries, or its
 * cursor would skip some, but the lists inside them may be cut.
 */
export function cutToFit(result: Result, page?: unknown[]): Result {
  if (fits(result)) return result;
  let cut = result;
  for (const way of WAYS_TO_CUT) {
    const cutTo = (count: number): Result => {
      const allowance: Allowance = (list, key) => (list === page ? Infinity : way(count)(list, key));
      return { aboutLength: ABOUT_LENGTH, ...(cutLists(result, allowance) as Result) };
    };
    cut = cutTo(largestCount(MAX_KEPT, (count) => fits(cutTo(count))));
    if (fits(cut)) break;
  }
  return cut;
}

function cutLists(value: unknown, allowance: Allowance): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((entry) => cutLists(entry, allowance));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, field]: [string, unknown]): [string, unknown][] => {
      const length = Array.isArray(field) ? allowance(field, key) : Infinity;
      if (!Array.isArray(field) || field.length <= length) return [[key, cutLists(field, allowance)]];
      return [
        [key, cutLists(field.slice(0, length), allowance)],
        [`${key}Omitted`, field.length - length],
      ];
    }),
  );
}
