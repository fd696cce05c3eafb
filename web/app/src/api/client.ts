import createFetchClient from 'openapi-fetch';
import createQueryHooks from 'openapi-react-query';
import type { components, paths } from './schema.generated.js';

export type Schemas = components['schemas'];
export type Problem = Schemas['ProblemDto'];

/** For calls outside React. It answers `{data, error}`; `unwrap` turns that into a value or a throw. */
export const client = createFetchClient<paths>();

/** Typed TanStack Query hooks: `api.useQuery('get', '/api/projects')`. Their `error` is always a `Problem`. */
export const api = createQueryHooks(client);

function unavailable(detail: string): Response {
  const problem: Problem = { type: 'about:blank', title: 'No answer', status: 503, code: 'unavailable', detail };
  return Response.json(problem, { status: 503, headers: { 'Content-Type': 'application/problem+json' } });
}

// A lost connection and a proxy's error page become problems too, so that callers handle one shape.
client.use({
  onResponse: ({ response }) =>
    response.ok || response.headers.get('Content-Type')?.includes('json')
      ? undefined
      : unavailable(`The server answered with status ${response.status}. Try again shortly.`),
  onError: ({ request }) =>
    request.signal.aborted ? undefined : unavailable('The server cannot be reached. Check your connection.'),
});

export function isProblem(error: unknown, code?: Problem['code']): error is Problem {
  if (typeof error !== 'object' || error === null || !('code' in error && 'detail' in error)) return false;
  return code === undefined || error.code === code;
}

export function describeError(error: unknown): string {
  return isProblem(error) ? error.detail : 'This page ran into an error. Reload it to try again.';
}

export async function unwrap<Data>(call: Promise<{ data?: Data; error?: Problem }>): Promise<Data> {
  const { data, error } = await call;
  if (error) throw Object.assign(new Error(error.detail), error);
  return data as Data;
}

interface PageQuery {
  limit: number;
  cursor?: string;
}

/** Every item of a paged list: `allPages((query) => client.GET('/api/projects', { params: { query } }))`. */
export async function allPages<Item>(
  getPage: (query: PageQuery) => Promise<{ data?: { items: Item[]; nextCursor: string | null }; error?: Problem }>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await unwrap(getPage({ limit: 500, cursor }));
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}

/** Spread into `useInfiniteQuery`, whose `pageParam` is then the list's `cursor`. */
export const BY_CURSOR = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: { nextCursor: string | null }) => page.nextCursor,
};
