import { queryOptions, useSuspenseQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import { createContext, use } from 'react';
import { allPages, client, type Schemas } from '../api/client.js';
import { queryClient } from '../api/query-client.js';

export type Project = Schemas['ProjectDto'];
export type Role = Project['role'];

/** From least to most. */
export const ROLES: Role[] = ['viewer', 'editor', 'owner'];

export const projectsQuery = queryOptions({
  queryKey: ['projects'],
  queryFn: () => allPages((query) => client.GET('/api/projects', { params: { query } })),
});

/** Every project that the person may see. They are loaded before any signed-in page shows. */
export function useProjects(): Project[] {
  return useSuspenseQuery(projectsQuery).data;
}

/** Shows a project as the server just answered it, without waiting for the list to be read again. */
export function rememberProject(project: Project): void {
  queryClient.setQueryData(projectsQuery.queryKey, (projects = []) => {
    const index = projects.findIndex(({ id }) => id === project.id);
    return index < 0 ? [...projects, project] : projects.with(index, project);
  });
}

export function forgetProject({ id }: { id: string }): void {
  queryClient.setQueryData(projectsQuery.queryKey, (projects) => projects?.filter((project) => project.id !== id));
}

export function useProjectIdInUrl(): string | undefined {
  return useParams({ strict: false, select: (params) => params.projectId });
}

export const ProjectContext = createContext<Project | undefined>(undefined);

/** The project of a page under /projects/$projectId. */
export function useProject(): Project {
  const project = use(ProjectContext);
  if (!project) throw new Error('useProject() needs a page under /projects/$projectId.');
  return project;
}

export function hasRole(project: Project, role: Role): boolean {
  return ROLES.indexOf(project.role) >= ROLES.indexOf(role);
}

/** Whether the person has at least this role in the current project. */
export function useHasRole(role: Role): boolean {
  return hasRole(useProject(), role);
}

/** The `params` of a call that names nothing but the project. */
export const inProject = ({ id }: { id: string }): { path: { projectId: string } } => ({ path: { projectId: id } });
