import {
  IconAdjustments,
  IconCode,
  IconDatabaseImport,
  IconGauge,
  IconKey,
  IconPlug,
  IconSparkles,
  IconUser,
  IconUsers,
} from '@tabler/icons-react';
import { Link, Outlet } from '@tanstack/react-router';
import { type ReactNode, use } from 'react';
import { useAccount } from '../shell/account.js';
import { ProjectContext } from '../shell/project.js';
import { useCurrentLinkInView } from '../ui/use-current-link-in-view.js';
import classes from './settings.module.css';

const PROJECT_PAGES = [
  ['General', IconAdjustments, '/projects/$projectId/settings'],
  ['Install', IconCode, '/projects/$projectId/settings/install'],
  ['Connect your assistant', IconPlug, '/projects/$projectId/settings/assistant'],
  ['AI assistant changes', IconSparkles, '/projects/$projectId/settings/changes'],
  ['Connections and keys', IconKey, '/projects/$projectId/settings/connections'],
  ['Members', IconUsers, '/projects/$projectId/settings/members'],
  ['Imports', IconDatabaseImport, '/projects/$projectId/settings/imports'],
  ['Limits', IconGauge, '/projects/$projectId/settings/limits'],
] as const;

const PERSONAL_PAGES = [
  ['AI assistant changes', IconSparkles, '/settings/changes'],
  ['Connections and keys', IconKey, '/settings/connections'],
  ['Account', IconUser, '/settings/account'],
] as const;

const ADMIN_PAGES = [...PERSONAL_PAGES, ['People', IconUsers, '/settings/people']] as const;

export function SettingsLayout(): ReactNode {
  const project = use(ProjectContext);
  const ownPages = useAccount().isAdmin ? ADMIN_PAGES : PERSONAL_PAGES;
  return (
    <div className={classes.layout}>
      <nav aria-label="Settings" className={classes.navigation} ref={useCurrentLinkInView()}>
        {(project ? PROJECT_PAGES : ownPages).map(([label, Glyph, to]) => (
          <Link
            key={to}
            to={to}
            params={{ projectId: project?.id }}
            activeOptions={{ exact: true, includeSearch: false }}
          >
            <Glyph size={18} stroke={1.7} aria-hidden />
            {label}
          </Link>
        ))}
      </nav>
      <div>
        <Outlet />
      </div>
    </div>
  );
}
