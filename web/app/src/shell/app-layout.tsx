import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { NotFound } from '../ui/states.js';
import { useSignInWhenSessionEnds } from './account.js';
import { Header } from './header.js';
import { ProjectContext, useProjectIdInUrl, useProjects } from './project.js';
import classes from './shell.module.css';

export function AppLayout(): ReactNode {
  useSignInWhenSessionEnds();
  const projectId = useProjectIdInUrl();
  const project = useProjects().find(({ id }) => id === projectId);
  return (
    <ProjectContext value={project}>
      <a href="#content" className={classes.skipLink}>
        Skip to content
      </a>
      <Header project={project} />
      {/* The key keeps one project's open dialogs and drafts from showing up in the next. */}
      <main id="content" tabIndex={-1} className={classes.main} key={projectId}>
        {projectId && !project ? <NotFound what="project" /> : <Outlet />}
      </main>
    </ProjectContext>
  );
}
