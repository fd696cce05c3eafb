import { createHash } from 'node:crypto';
import { Problem } from '../platform/http/problem.js';
import { type Result, sizeOf } from './result-size.js';

/** Without ids, JSON takes about a token for every three bytes, so this too stays under clients' 10,000 tokens. */
const MAX_PART_BYTES = 25_000;

const ABOUT_LENGTH =
  'This is one part of a long document. Send nextCursor as cursor for the next, and join their lists in order. ' +
  'Apply only the joined document: with prune, a part would delete the rest.';

/** A document of lists whole if it fits, or else the part of it that starts at `cursor`. No entry is split. */
export function partOf(document: Record<string, unknown[]>, cursor: unknown): Result {
  if (!cursor && sizeOf(document) <= MAX_PART_BYTES) return document;

  const entries = Object.entries(document).flatMap(([list, values]) => values.map((value) => ({ list, value })));
  const version = createHash('sha256').update(JSON.stringify(document)).digest('hex').slice(0, 12);
  const cursorAt = (index: number): string => `${index}_${version}`;
  const start = cursor ? entries.findIndex((_, index) => cursorAt(index) === cursor) : 0;
  if (start < 0) {
    throw Problem.invalid({
      field: 'cursor',
      message: 'is wrong, or the document has changed: start again without it',
    });
  }

  const part: Record<string, unknown[]> = {};
  let [end, size] = [start, 0];
  for (const { list, value } of entries.slice(start)) {
    size += sizeOf(value) + 1;
    if (size > MAX_PART_BYTES && end > start) break;
    (part[list] ??= []).push(value);
    end++;
  }
  return { aboutLength: ABOUT_LENGTH, nextCursor: end < entries.length ? cursorAt(end) : null, ...part };
}
