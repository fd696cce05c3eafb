import { createRoute } from '@tanstack/react-router';
import { appRoute } from '../shell/base-routes.js';
import { PageHeading } from '../ui/page-heading.js';

const getParentRoute = (): typeof appRoute => appRoute;
const titled = (title: string) => () => <PageHeading title={title} />;

export const settingsRoutes = [
  createRoute({ getParentRoute, path: '/projects/new', component: titled('New project') }),
  createRoute({ getParentRoute, path: '/projects/$projectId/settings', component: titled('Settings') }),
  createRoute({ getParentRoute, path: '/projects/$projectId/settings/install', component: titled('Install') }),
  createRoute({ getParentRoute, path: '/projects/$projectId/settings/assistant', component: titled('Assistant') }),
] as const;
