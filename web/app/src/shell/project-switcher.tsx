import { IconCheck, IconLayoutGrid, IconPlus, IconSelector } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useAccount } from './account.js';
import { Dropdown } from './dropdown.js';
import { type Project, useProjects } from './project.js';
import classes from './shell.module.css';

export function ProjectSwitcher({ current }: { current: Project | undefined }): ReactNode {
  const projects = useProjects();
  const { isAdmin } = useAccount();
  const label = current?.name ?? 'All projects';
  return (
    <Dropdown
      className={classes.switcher}
      aria-label={`Switch project: ${label}`}
      face={
        <>
          <span>{label}</span>
          <IconSelector size={16} aria-hidden />
        </>
      }
    >
      {projects.map(({ id, name }) => (
        <Link key={id} to="/projects/$projectId" params={{ projectId: id }}>
          {name}
          {id === current?.id && <IconCheck size={16} aria-hidden />}
        </Link>
      ))}
      {projects.length > 0 && <hr />}
      <Link to="/">
        All projects <IconLayoutGrid size={16} aria-hidden />
      </Link>
      {isAdmin && (
        <Link to="/projects/new">
          New project <IconPlus size={16} aria-hidden />
        </Link>
      )}
    </Dropdown>
  );
}
