import { MutationCache, QueryClient } from '@tanstack/react-query';
import { isProblem } from './client.js';

declare module '@tanstack/react-query' {
  interface Register {
    mutationMeta: {
      /** For a call that changes nothing, or whose caller updates the cache itself. */
      skipRefresh?: boolean;
    };
  }
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 10_000,
      retry: (failures, error) => failures < 1 && isProblem(error, 'unavailable'),
    },
    // A write fails at once while offline, instead of being sent at some later time.
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onSuccess: (_data, _variables, _result, mutation) => {
      if (!mutation.meta?.skipRefresh) void refresh();
    },
  }),
});

/** Drops the answers that nothing shows. A page that opened with an old list would ask for items that are gone. */
export function forgetHidden(): void {
  queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
}

/** Any write can change any report, so whatever is on screen is read again after one. */
export function refresh(): Promise<void> {
  forgetHidden();
  return queryClient.invalidateQueries();
}
