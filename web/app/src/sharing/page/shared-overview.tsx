import type { ReactNode } from 'react';
import { Overview } from '../../analytics/overview/overview.js';
import { dayIn } from '../../analytics/shared/days.js';
import type { Question, ReportSource } from '../../analytics/shared/report-source.js';
import { allPages, client, unwrap } from '../../api/client.js';
import type { SharedProps } from './share-access.js';

function sharedSource({ header, page: { timezone } }: SharedProps): ReportSource {
  const params = { header };
  return {
    id: JSON.stringify(header),
    timezone,
    query: (body, signal) => unwrap(client.POST('/api/share/panel', { params, body, signal })),
    realtime: () => unwrap(client.GET('/api/share/realtime', { params })),
    events: (range) =>
      allPages((page) => client.GET('/api/share/events', { params: { header, query: { ...range, ...page } } })),
    // They are the team's own notes.
    annotations: () => Promise.resolve([]),
    // A link cannot list rules. It knows those that its Features panel shows for some range.
    async rules() {
      const ever = { from: '2000-01-01', to: dayIn(timezone) };
      const body: Question = { ...ever, metrics: ['clicks'], groupBy: ['rule'], limit: 500 };
      const { ruleNames = {} } = await unwrap(client.POST('/api/share/query', { params, body }));
      return Object.entries(ruleNames).map(([id, name]) => ({ id, name }));
    },
  };
}

export function SharedOverview(props: SharedProps): ReactNode {
  return <Overview title={props.page.projectName} source={sharedSource(props)} />;
}
