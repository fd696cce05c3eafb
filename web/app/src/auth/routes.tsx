import { createRoute } from '@tanstack/react-router';
import { rootRoute } from '../shell/base-routes.js';
import { PageHeading } from '../ui/page-heading.js';

/** Pages that need no session. After a sign-in, call `queryClient.clear()` and go to `next`. */
export const authRoutes = [
  createRoute({ getParentRoute: () => rootRoute, path: '/sign-in', component: () => <PageHeading title="Sign in" /> }),
] as const;
