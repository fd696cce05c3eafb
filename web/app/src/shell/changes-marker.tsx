import { IconSparkles } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link, linkOptions } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { client, unwrap } from '../api/client.js';
import { lastActivity, SPANS } from '../changes/runs.js';
import { isNew, newsSince, useSeenRuns } from '../changes/seen-runs.js';
import { instantAgo } from '../ui/time.js';
import classes from './shell.module.css';

/** Leads to the AI assistant changes, on a screen that holds all the new ones. */
export function ChangesMarker({ projectId }: { projectId: string | undefined }): ReactNode {
  const [seen] = useSeenRuns();
  const { data } = useQuery({
    queryKey: ['recent runs'],
    queryFn: () => unwrap(client.GET('/api/setup-runs', { params: { query: { since: newsSince() } } })),
    refetchInterval: 30_000,
  });
  const news = data?.items.filter((run) => isNew(run, seen)) ?? [];
  const search = news.some((run) => lastActivity(run) < instantAgo(SPANS.day.milliseconds))
    ? { span: 'week' as const }
    : {};
  const target =
    projectId && news.every((run) => run.projectId === projectId)
      ? linkOptions({ to: '/projects/$projectId/settings/changes', params: { projectId }, search })
      : linkOptions({ to: '/settings/changes', search });
  return (
    <Link
      {...target}
      className={classes.marker}
      data-new={news.length > 0 || undefined}
      aria-label={news.length > 0 ? `AI changes ${news.length} new` : 'AI changes'}
    >
      <IconSparkles size={18} stroke={1.7} aria-hidden />
      <span>AI changes</span> {news.length > 0 && <b>{news.length} new</b>}
    </Link>
  );
}
