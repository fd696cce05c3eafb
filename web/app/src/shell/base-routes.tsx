import { createRootRoute, createRoute, Outlet, redirect } from '@tanstack/react-router';
import { queryClient } from '../api/query-client.js';
import { accountQuery, signInPath, whoIsSignedIn } from './account.js';
import { AppLayout } from './app-layout.js';
import { projectsQuery } from './project.js';

/** The parent of pages that need no session and have no header. */
export const rootRoute = createRootRoute({ component: Outlet });

/** The parent of signed-in pages. One whose path has `$projectId` gets the project's navigation and `useProject()`. */
export const appRoute = createRoute({
  getParentRoute: () => rootRoute,
  id: 'app',
  component: AppLayout,
  beforeLoad: async ({ location }) => {
    if (queryClient.getQueryData(accountQuery.queryKey)) return;
    const account = await whoIsSignedIn();
    if (account) queryClient.setQueryData(accountQuery.queryKey, account);
    else redirect({ href: signInPath(location.href), throw: true });
  },
  // A loader, so that the page's own script and data load at the same time.
  loader: () => queryClient.ensureQueryData(projectsQuery),
});
