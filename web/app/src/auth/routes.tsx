import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { rootRoute } from '../shell/base-routes.js';

const getParentRoute = (): typeof rootRoute => rootRoute;

// The server says what a link is for, so its three paths share a page.
const LinkPage = lazyRouteComponent(() => import('./link-page.js'), 'LinkPage');

/** Pages outside the app's shell. */
export const authRoutes = [
  createRoute({
    getParentRoute,
    path: '/sign-in',
    component: lazyRouteComponent(() => import('./sign-in-page.js'), 'SignInPage'),
  }),
  createRoute({ getParentRoute, path: '/welcome', component: LinkPage }),
  createRoute({ getParentRoute, path: '/invitation', component: LinkPage }),
  createRoute({ getParentRoute, path: '/reset', component: LinkPage }),
  createRoute({
    getParentRoute,
    path: '/consent/$uid',
    component: lazyRouteComponent(() => import('./consent-page.js'), 'ConsentPage'),
  }),
] as const;
