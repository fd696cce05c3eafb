import { createRouter } from '@tanstack/react-router';
import { analyticsRoutes } from './analytics/routes.js';
import { authRoutes } from './auth/routes.js';
import { settingsRoutes } from './settings/routes.js';
import { shareRoute } from './sharing/routes.js';
import { appRoute, rootRoute } from './shell/base-routes.js';
import { ErrorState, LoadingState, NotFound } from './ui/states.js';

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    ...authRoutes,
    shareRoute,
    appRoute.addChildren([...analyticsRoutes, ...settingsRoutes]),
  ]),
  defaultPreload: 'intent',
  defaultPendingMinMs: 0,
  defaultPendingComponent: () => <LoadingState />,
  defaultErrorComponent: ({ error }) => <ErrorState error={error} onRetry={() => location.reload()} />,
  defaultNotFoundComponent: () => <NotFound />,
  scrollRestoration: true,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
