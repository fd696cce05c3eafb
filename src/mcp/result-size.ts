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

/** Cuts the longest lists from their ends, and counts what is cut beside each. A cut `page` would break its cursor. */
export function cutToFit(result: Result, page?: unknown[]): Result {
  if (sizeOf(result) <= MAX_RESULT_BYTES) return result;
  const length = largestFitting(1000, (count) => sizeOf(cutLists(result, count, page)) <= MAX_RESULT_BYTES);
  const aboutLength =
    'Too long to show whole: each list with an "Omitted" count beside it lacks that many last entries.';
  return { aboutLength, ...(cutLists(result, length, page) as Result) };
}

function cutLists(value: unknown, length: number, page?: unknown[]): unknown {
  if (value === page || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((entry) => cutLists(entry, length, page));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, field]: [string, unknown]): [string, unknown][] => {
      if (field === page || !Array.isArray(field) || field.length <= length)
        return [[key, cutLists(field, length, page)]];
      return [
        [key, cutLists(field.slice(0, length), length, page)],
        [`${key}Omitted`, field.length - length],
      ];
    }),
  );
}
