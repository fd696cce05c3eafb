import type { Header } from './csv.js';

// V8 cannot compile a pattern of any length.
const MOST_COLUMNS = 200;

/**
 * A pattern for a row as programs write it: on one line, with as many cells as the header, and with no quotation mark
 * inside a wanted cell. It has a group for each cell, which is empty unless the column is wanted. Matching it takes an
 * eighth of the time that the CSV parser does.
 */
export function plainRowPattern({ columns, delimiter }: Header, isWanted: (column: string) => boolean): RegExp {
  if (columns.length > MOST_COLUMNS) return /(?!)/y;
  const bare = `[^"${delimiter}\\n]*`;
  const wanted = `"?((?<=")[^"\\n]*(?=")|(?<!")${bare}(?!"))"?`;
  const skipped = `(?:"[^"\\n]*(?:""[^"\\n]*)*"|${bare})()`;
  const cells = columns.map((column) => (isWanted(column) ? wanted : skipped));
  // A row that may be empty is left to the parser too: only its unwanted cells could tell.
  return new RegExp(`(?![\\s"${delimiter}]*?\\n)${cells.join(`[${delimiter}]`)}\\n`, 'y');
}
