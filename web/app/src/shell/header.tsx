import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Logo } from '../ui/logo.js';
import { AccountMenu } from './account-menu.js';
import { ChangesMarker } from './changes-marker.js';
import { ProjectNavigation } from './project-navigation.js';
import { ProjectSwitcher } from './project-switcher.js';
import type { Project } from './project.js';
import classes from './shell.module.css';

export function Header({ project }: { project: Project | undefined }): ReactNode {
  return (
    <header className={classes.header}>
      <div className={classes.bar}>
        <Link to="/" aria-label="Tallyback: all projects" className={classes.home}>
          <Logo compactOnPhones />
        </Link>
        <ProjectSwitcher current={project} />
        <ChangesMarker projectId={project?.id} />
        <AccountMenu />
      </div>
      {project && <ProjectNavigation projectId={project.id} />}
    </header>
  );
}
