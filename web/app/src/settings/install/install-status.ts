import type { UseQueryResult } from '@tanstack/react-query';
import { api, type Problem, type Schemas } from '../../api/client.js';
import { inProject, useProject } from '../../shell/project.js';

export type InstallStatus = Schemas['InstallStatusDto'];

export function useInstallStatus(pollEvery?: number): UseQueryResult<InstallStatus, Problem> {
  const params = inProject(useProject());
  return api.useQuery(
    'get',
    '/api/projects/{projectId}/install-status',
    { params },
    { refetchInterval: ({ state }) => state.data && pollEvery },
  );
}
