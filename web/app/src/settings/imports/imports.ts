import { useQuery } from '@tanstack/react-query';
import { client, type Schemas, unwrap } from '../../api/client.js';
import { inProject, type Project } from '../../shell/project.js';

export type Import = Schemas['ImportDto'];
export type DateOrder = 'dmy' | 'mdy';

export const IMPORTS = '/api/projects/{projectId}/imports';
export const IMPORT = '/api/projects/{projectId}/imports/{id}';
export const POLL_MS = 700;
export const SOURCE_NAMES = { plausible: 'Plausible', umami: 'Umami' };

export interface Submission {
  files: File[];
  dryRun: boolean;
  dateOrder?: DateOrder;
}

export function submit(project: Project, { files, ...query }: Submission): Promise<Import> {
  const form = new FormData();
  for (const file of files) form.append('file', file);
  const params = { ...inProject(project), query };
  return unwrap(client.POST(IMPORTS, { params, body: { file: [] }, bodySerializer: () => form }));
}

/** The import as it is now, read again for as long as it runs. */
export function useFollowed(project: Project, started: Import | undefined): { data?: Import; error: unknown } {
  const { data, error } = useQuery({
    queryKey: ['import', started?.id],
    queryFn: () => unwrap(client.GET(IMPORT, { params: { path: { projectId: project.id, id: started?.id ?? '' } } })),
    enabled: (query) => query.state.data?.status === 'running',
    initialData: started,
    refetchInterval: POLL_MS,
  });
  return { data, error };
}
