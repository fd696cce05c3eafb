import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { allPages, client, type Schemas, unwrap } from '../../api/client.js';
import { inProject } from '../../shell/project.js';
import type { Days } from './days.js';
import type { Range } from './range.js';

export type Question = Schemas['QueryDto'];
type Answer = Schemas['QueryResultDto'];
export type Annotation = Pick<Schemas['AnnotationDto'], 'id' | 'day' | 'text'>;

/** Where figures come from. What shows them knows no endpoint. */
export interface ReportSource {
  /** Tells this source's cached answers from another's. */
  id: string;
  timezone: string;
  query: (question: Question, signal: AbortSignal) => Promise<Schemas['PanelDto']>;
  realtime: () => Promise<Schemas['RealtimeDto']>;
  events: (range: Range) => Promise<Schemas['CustomEventDto'][]>;
  annotations: (days: Days) => Promise<Annotation[]>;
  rules: () => Promise<Pick<Schemas['RuleDto'], 'id' | 'name'>[]>;
}

export const allRules = (project: { id: string }): Promise<Schemas['RuleDto'][]> =>
  allPages((query) => client.GET('/api/projects/{projectId}/rules', { params: { ...inProject(project), query } }));

/** A project's figures, as a signed-in person reads them. */
export function projectSource(project: { id: string; timezone: string }): ReportSource {
  const params = inProject(project);
  return {
    id: project.id,
    timezone: project.timezone,
    query: (body, signal) => unwrap(client.POST('/api/projects/{projectId}/panel', { params, body, signal })),
    realtime: () => unwrap(client.GET('/api/projects/{projectId}/realtime', { params })),
    events: (range) =>
      allPages((page) =>
        client.GET('/api/projects/{projectId}/events', { params: { ...params, query: { ...range, ...page } } }),
      ),
    annotations: ({ from, to }) =>
      allPages((page) =>
        client.GET('/api/projects/{projectId}/annotations', { params: { ...params, query: { from, to, ...page } } }),
      ),
    rules: () => allRules(project),
  };
}

/** An answer that remembers its question, so that it still reads right while the next one loads. */
export type Report = Answer & { question: Question };

export const reportQuery = (source: ReportSource, question: Question): UseQueryOptions<Report> =>
  queryOptions<Report>({
    queryKey: ['report', source.id, question],
    queryFn: async ({ signal }) => {
      const { answer, refusal } = await source.query(question, signal);
      const { previous, ...period } = await unwrap(Promise.resolve({ data: answer, error: refusal }));
      // A period before the project's first day is nothing to compare with.
      const isTooEarly = previous?.firstDay && previous.firstDay > previous.to;
      return { ...period, previous: isTooEarly ? null : previous, question };
    },
  });
