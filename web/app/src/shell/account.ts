import { useSuspenseQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Middleware } from 'openapi-fetch';
import { api, client, type Schemas, unwrap } from '../api/client.js';

export const accountQuery = api.queryOptions('get', '/api/auth/me');

/** Unlike `accountQuery`, it is not refused without a session, which the browser would log as an error. */
export async function whoIsSignedIn(): Promise<Schemas['AccountDto'] | null> {
  return (await unwrap(client.GET('/api/auth/session'))).account;
}

/** Who is signed in. It is loaded before any signed-in page shows. */
export function useAccount(): Schemas['AccountDto'] {
  return useSuspenseQuery(accountQuery).data;
}

export const signInPath = (next: string): string => `/sign-in?next=${encodeURIComponent(next)}`;

/** A whole page load, so that nothing of the ended session stays in memory. */
const leaveWhenRefused: Middleware = {
  onResponse: ({ response }) => {
    if (response.status === 401) location.assign(signInPath(location.pathname + location.search));
  },
};

export function useSignInWhenSessionEnds(): void {
  useEffect(() => {
    client.use(leaveWhenRefused);
    return () => client.eject(leaveWhenRefused);
  }, []);
}
