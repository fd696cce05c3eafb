import { Menu } from '@mantine/core';
import { IconCheck, IconLayoutGrid, IconPlus, IconSelector } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useAccount } from './account.js';
import { type Project, useProjects } from './project.js';
import classes from './shell.module.css';

export function ProjectSwitcher({ current }: { current: Project | undefined }): ReactNode {
  const projects = useProjects();
  const { isAdmin } = useAccount();
  const label = current?.name ?? 'All projects';
  return (
    <Menu position="bottom-start" width={260}>
      <Menu.Target>
        <button type="button" className={classes.switcher} aria-label={`Switch project: ${label}`}>
          <span>{label}</span>
          <IconSelector size={16} aria-hidden />
        </button>
      </Menu.Target>
      <Menu.Dropdown className={classes.projectMenu}>
        {projects.map(({ id, name }) => (
          <Menu.Item
            key={id}
            renderRoot={(props) => <Link to="/projects/$projectId" params={{ projectId: id }} {...props} />}
            rightSection={id === current?.id && <IconCheck size={16} aria-hidden />}
          >
            {name}
          </Menu.Item>
        ))}
        {projects.length > 0 && <Menu.Divider />}
        <Menu.Item component={Link} to="/" leftSection={<IconLayoutGrid size={16} aria-hidden />}>
          All projects
        </Menu.Item>
        {isAdmin && (
          <Menu.Item component={Link} to="/projects/new" leftSection={<IconPlus size={16} aria-hidden />}>
            New project
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
