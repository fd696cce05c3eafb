import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { readSpan } from '../changes/runs.js';
import { appRoute } from '../shell/base-routes.js';

const layoutRoute = createRoute({
  getParentRoute: () => appRoute,
  id: 'settings',
  component: lazyRouteComponent(() => import('./settings-layout.js'), 'SettingsLayout'),
});
const getParentRoute = (): typeof layoutRoute => layoutRoute;

const ChangesPage = lazyRouteComponent(() => import('../changes/changes-page.js'), 'ChangesPage');
const ConnectionsPage = lazyRouteComponent(() => import('./connections/connections-page.js'), 'ConnectionsPage');

const pages = [
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/settings',
    component: lazyRouteComponent(() => import('./project/general-page.js'), 'GeneralPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/settings/install',
    component: lazyRouteComponent(() => import('./install/install-page.js'), 'InstallPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/settings/assistant',
    component: lazyRouteComponent(() => import('./connections/assistant-page.js'), 'AssistantPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/settings/changes',
    validateSearch: readSpan,
    component: ChangesPage,
  }),
  createRoute({ getParentRoute, path: '/projects/$projectId/settings/connections', component: ConnectionsPage }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/settings/members',
    component: lazyRouteComponent(() => import('./people/members-page.js'), 'MembersPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/settings/imports',
    component: lazyRouteComponent(() => import('./imports/imports-page.js'), 'ImportsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$projectId/settings/limits',
    component: lazyRouteComponent(() => import('./project/limits-page.js'), 'LimitsPage'),
  }),
  createRoute({ getParentRoute, path: '/settings/changes', validateSearch: readSpan, component: ChangesPage }),
  createRoute({ getParentRoute, path: '/settings/connections', component: ConnectionsPage }),
  createRoute({
    getParentRoute,
    path: '/settings/account',
    component: lazyRouteComponent(() => import('./account/account-page.js'), 'AccountPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/settings/people',
    component: lazyRouteComponent(() => import('./people/people-page.js'), 'PeoplePage'),
  }),
] as const;

export const settingsRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: '/projects/new',
    component: lazyRouteComponent(() => import('./project/new-project-page.js'), 'NewProjectPage'),
  }),
  layoutRoute.addChildren(pages),
] as const;
