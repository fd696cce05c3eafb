import type { ListQueryDto } from './reports.dto.js';

/** Pages through a ranking by place. `fetch` rows from its top are needed to cut the page and to know of a next one. */
export function rankedPage({ limit, cursor }: Pick<ListQueryDto, 'limit' | 'cursor'>): {
  fetch: number;
  cut: <Row>(rows: Row[]) => { rows: Row[]; nextCursor: string | null };
} {
  const end = Number(cursor ?? 0) + limit;
  return {
    fetch: end + 1,
    cut: (rows) => ({ rows: rows.slice(end - limit, end), nextCursor: rows.length > end ? String(end) : null }),
  };
}
