import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { appRoute } from '../shell/base-routes.js';
import { readFunnelSearch, readJourneysSearch, readProblemsSearch } from './more-search.js';
import { rangeInUrl } from './shared/range.js';

const getParentRoute = (): typeof appRoute => appRoute;

export const moreRoutes = [
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/funnels',
    ...rangeInUrl,
    component: lazyRouteComponent(() => import('./funnels/funnels-page.js'), 'FunnelsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/funnels/$funnelId',
    ...rangeInUrl,
    validateSearch: readFunnelSearch,
    component: lazyRouteComponent(() => import('./funnels/funnel-page.js'), 'FunnelPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/journeys',
    ...rangeInUrl,
    validateSearch: readJourneysSearch,
    component: lazyRouteComponent(() => import('./journeys/journeys-page.js'), 'JourneysPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/click-problems',
    ...rangeInUrl,
    validateSearch: readProblemsSearch,
    component: lazyRouteComponent(() => import('./problems/problems-page.js'), 'ProblemsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/dashboards',
    ...rangeInUrl,
    component: lazyRouteComponent(() => import('./dashboards/dashboards-page.js'), 'DashboardsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/dashboards/$dashboardId',
    ...rangeInUrl,
    component: lazyRouteComponent(() => import('./dashboards/dashboard-page.js'), 'DashboardPage'),
  }),
] as const;
