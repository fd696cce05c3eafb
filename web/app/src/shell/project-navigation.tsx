import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useCurrentLinkInView } from '../ui/use-current-link-in-view.js';
import classes from './shell.module.css';

const SECTIONS = [
  ['Overview', '/projects/$projectId'],
  ['Features', '/projects/$projectId/features'],
  ['Funnels', '/projects/$projectId/funnels'],
  ['Journeys', '/projects/$projectId/journeys'],
  ['Click problems', '/projects/$projectId/click-problems'],
  ['Dashboards', '/projects/$projectId/dashboards'],
  ['Settings', '/projects/$projectId/settings'],
] as const;

export function ProjectNavigation({ projectId }: { projectId: string }): ReactNode {
  return (
    <nav aria-label="Project" className={classes.tabs} ref={useCurrentLinkInView()}>
      {SECTIONS.map(([label, to]) => (
        <Link
          key={to}
          to={to}
          params={{ projectId }}
          activeOptions={{ exact: label === 'Overview', includeSearch: false }}
          className={classes.tab}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
