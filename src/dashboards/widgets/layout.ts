import { Problem } from '../../platform/http/problem.js';

export const COLUMNS = 12;

export interface Layout {
  x: number;
  y: number;
  w: number;
  h: number;
}

const DEFAULT_SIZE = { w: 6, h: 4 };

export function checkedLayout({ x, y, w, h }: Layout, field: string): Layout {
  if (x + w > COLUMNS) throw Problem.invalid({ field, message: `must fit ${COLUMNS} columns, but x + w is ${x + w}` });
  return { x, y, w, h };
}

/** The topmost, then leftmost, place where a widget of the default size overlaps none of `taken`. */
export function nextFreePlace(taken: Layout[]): Layout {
  const { w, h } = DEFAULT_SIZE;
  const bottoms = taken.map((other) => other.y + other.h);
  for (const y of [...new Set([0, ...bottoms])].sort((one, other) => one - other)) {
    const beside = taken.filter((other) => other.y < y + h && y < other.y + other.h);
    for (let x = 0; x + w <= COLUMNS; x++) {
      if (!beside.some((other) => other.x < x + w && x < other.x + other.w)) return { x, y, w, h };
    }
  }
  throw new Error('Below the lowest widget there is always room');
}

export const layoutInWords = ({ x, y, w, h }: Layout): string =>
  `column ${x + 1}, row ${y + 1}, ${w} wide and ${h} high`;
