import { createRootRoute, createRoute, Outlet, redirect } from '@tanstack/react-router';
import { isProblem } from '../api/client.js';
import { queryClient } from '../api/query-client.js';
import { accountQuery, signInPath } from './account.js';
import { AppLayout } from './app-layout.js';
import { projectsQuery } from './project.js';

/** The parent of pages that need no session and have no header. */
export const rootRoute = createRootRoute({ component: Outlet });

/** The parent of signed-in pages. One whose path has `$projectId` gets the project's navigation and `useProject()`. */
export const appRoute = createRoute({
  getParentRoute: () => rootRoute,
  id: 'app',
  component: AppLayout,
  // A loader, not `beforeLoad`, so that the page's own script and data load at the same time.
  loader: async ({ location }) => {
    try {
      await Promise.all([queryClient.ensureQueryData(accountQuery), queryClient.ensureQueryData(projectsQuery)]);
    } catch (error) {
      if (!isProblem(error, 'unauthenticated')) throw error;
      redirect({ href: signInPath(location.href), throw: true });
    }
  },
});
