import { createRoute } from '@tanstack/react-router';
import { appRoute } from '../shell/base-routes.js';
import { PageHeading } from '../ui/page-heading.js';
import { moreRoutes } from './more-routes.js';
import { rangeInUrl } from './shared/range.js';

const getParentRoute = (): typeof appRoute => appRoute;
const titled = (title: string) => () => <PageHeading title={title} />;

/** The header links to these paths. Load each page with `lazyRouteComponent(() => import('./page.js'), 'Page')`. */
export const analyticsRoutes = [
  createRoute({ getParentRoute, path: '/', ...rangeInUrl, component: titled('All projects') }),
  createRoute({ getParentRoute, path: '/projects/$projectId', ...rangeInUrl, component: titled('Overview') }),
  createRoute({ getParentRoute, path: '/projects/$projectId/features', ...rangeInUrl, component: titled('Features') }),
  ...moreRoutes,
] as const;
