import { createRoute } from '@tanstack/react-router';
import { appRoute } from '../shell/base-routes.js';
import { PageHeading } from '../ui/page-heading.js';

const getParentRoute = (): typeof appRoute => appRoute;
const titled = (title: string) => () => <PageHeading title={title} />;

export const moreRoutes = [
  createRoute({ getParentRoute, path: '/projects/$projectId/funnels', component: titled('Funnels') }),
  createRoute({ getParentRoute, path: '/projects/$projectId/journeys', component: titled('Journeys') }),
  createRoute({ getParentRoute, path: '/projects/$projectId/click-problems', component: titled('Click problems') }),
  createRoute({ getParentRoute, path: '/projects/$projectId/dashboards', component: titled('Dashboards') }),
] as const;
