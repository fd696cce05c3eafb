import { Button, Card } from '@mantine/core';
import { IconChartLine, IconPlus } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useAccount } from '../../shell/account.js';
import { useProjects } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { EmptyState } from '../../ui/states.js';
import { RangePicker } from '../shared/range-picker.js';
import { ProjectCard } from './project-card.js';
import classes from './projects.module.css';

export function ProjectsPage(): ReactNode {
  const projects = useProjects();
  const { isAdmin } = useAccount();
  const [first] = projects;
  const newProject = isAdmin && (
    <Button component={Link} to="/projects/new" leftSection={<IconPlus size={16} aria-hidden />}>
      New project
    </Button>
  );
  if (!first) {
    return (
      <>
        <PageHeading title="All projects" />
        <Card>
          <EmptyState
            icon={IconChartLine}
            color="brand"
            title="No projects yet"
            description={
              isAdmin
                ? 'A project is one site or app. Create one to get its snippet.'
                : "Ask an admin or a project's owner to add you."
            }
          >
            {newProject}
          </EmptyState>
        </Card>
      </>
    );
  }
  return (
    <>
      <PageHeading title="All projects">
        <RangePicker timezone={first.timezone} />
        {newProject}
      </PageHeading>
      <ul aria-label="Projects" className={classes.projects}>
        {projects.map((project) => (
          <ProjectCard key={project.id} project={project} />
        ))}
      </ul>
    </>
  );
}
