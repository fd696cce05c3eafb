import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { rangeInUrl } from '../analytics/shared/range.js';
import { rootRoute } from '../shell/base-routes.js';

export const shareRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/share',
  ...rangeInUrl,
  component: lazyRouteComponent(() => import('./page/share-page.js'), 'SharePage'),
});
