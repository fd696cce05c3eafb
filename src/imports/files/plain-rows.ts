// V8 cannot compile a pattern of any length.
const MOST_COLUMNS = 200;

/**
 * A pattern for a row as programs write it: on one line, with a cell for each column, and with no quotation mark inside
 * a wanted cell. It has a group for each wanted cell. Matching it takes an eighth of the time that the CSV parser does.
 */
export function plainRowPattern(delimiter: string, isWanted: boolean[]): RegExp {
  if (isWanted.length > MOST_COLUMNS) return /(?!)/y;
  const bare = `[^"${delimiter}\\n]*`;
  const kept = `"?((?<=")[^"\\n]*(?=")|(?<!")${bare}(?!"))"?`;
  const skipped = `(?:"[^"\\n]*(?:""[^"\\n]*)*"|${bare})`;
  const cells = isWanted.map((wanted) => (wanted ? kept : skipped));
  // A row that may be empty is left to the parser too: only its unwanted cells could tell.
  return new RegExp(`(?![\\s"${delimiter}]*?\\n)${cells.join(`[${delimiter}]`)}[${delimiter}]*\\n`, 'y');
}
