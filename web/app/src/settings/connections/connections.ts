import { queryOptions } from '@tanstack/react-query';
import { allPages, client, type Schemas } from '../../api/client.js';

export type Connection = Schemas['ConnectionDto'];
export type Access = Connection['access'];

export const connectionsQuery = queryOptions({
  queryKey: ['connections'],
  queryFn: () => allPages((query) => client.GET('/api/connections', { params: { query } })),
});

export const ACCESS: Record<Access, { label: string; description: string; color: string }> = {
  read: { label: 'Read only', description: 'Reads reports and the setup.', color: 'gray' },
  write: {
    label: 'Read and write',
    description: 'Also changes the setup. Every change is listed, and can be undone.',
    color: 'violet',
  },
  ingest: { label: 'Send events', description: 'For your own servers. It can read nothing.', color: 'blue' },
};
