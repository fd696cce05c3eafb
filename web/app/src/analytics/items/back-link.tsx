import { IconChevronLeft } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useProject } from '../../shell/project.js';
import classes from './items.module.css';

/** From an item's page to its list. */
export function BackLink({ to }: { to: 'funnels' | 'dashboards' }): ReactNode {
  return (
    <div className={classes.back}>
      <Link to={`/projects/$projectId/${to}`} params={{ projectId: useProject().id }} activeOptions={{ exact: true }}>
        <IconChevronLeft size={16} aria-hidden />
        All {to}
      </Link>
    </div>
  );
}
