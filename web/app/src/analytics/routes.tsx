import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { appRoute } from '../shell/base-routes.js';
import { moreRoutes } from './more-routes.js';
import { rangeInUrl } from './shared/range.js';

const getParentRoute = (): typeof appRoute => appRoute;

export const analyticsRoutes = [
  createRoute({
    getParentRoute,
    path: '/',
    ...rangeInUrl,
    component: lazyRouteComponent(() => import('./projects/projects-page.js'), 'ProjectsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId',
    ...rangeInUrl,
    component: lazyRouteComponent(() => import('./overview/overview-page.js'), 'OverviewPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/features',
    ...rangeInUrl,
    component: lazyRouteComponent(() => import('./features/features-page.js'), 'FeaturesPage'),
  }),
  ...moreRoutes,
] as const;
