import { Badge, Button, Divider } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { allPages, client, type Schemas, unwrap } from '../api/client.js';
import { inProject, useProject } from '../shell/project.js';
import { ProblemAlert } from '../ui/problem-alert.js';
import { Row, Rows } from '../ui/rows.js';
import { TimeAgo } from '../ui/time.js';
import { notify, notifyError } from '../ui/toasts.js';

type ShareLink = Schemas['ShareLinkDto'];

const PAUSED = {
  dashboardDeleted: 'Paused: its dashboard is deleted',
  creatorLostAccess: 'Paused: its creator is no editor',
};

/** One page's links. Those of deleted dashboards have no page, so the overview lists them. */
export function LinkList({ dashboardId }: { dashboardId: string | null }): ReactNode {
  const project = useProject();
  const { data = [], error } = useQuery({
    queryKey: ['share links', project.id],
    queryFn: () =>
      allPages((query) =>
        client.GET('/api/projects/{projectId}/share-links', { params: { ...inProject(project), query } }),
      ),
  });
  const links = data.filter((link) => (link.status === 'dashboardDeleted' ? null : link.dashboardId) === dashboardId);
  if (links.length === 0) return <ProblemAlert error={error} />;
  return (
    <div>
      <Divider mb="xs" />
      <Rows label="Share links">
        {links.map((link) => (
          <LinkRow key={link.id} link={link} />
        ))}
      </Rows>
    </div>
  );
}

function LinkRow({ link: { id, name, status, hasPassword, createdBy, lastUsedAt } }: { link: ShareLink }): ReactNode {
  const path = { projectId: useProject().id, shareLinkId: id };
  const [isAsking, setAsking] = useState(false);
  const revoke = useMutation({
    mutationFn: () =>
      unwrap(client.DELETE('/api/projects/{projectId}/share-links/{shareLinkId}', { params: { path } })),
    onSuccess: () => notify(`Revoked “${name}”`),
    onError: notifyError,
  });
  const action = isAsking ? 'Revoke for good' : 'Revoke';
  return (
    <Row
      title={name}
      badges={
        <>
          {hasPassword && <Badge color="gray">Password</Badge>}
          {status !== 'active' && <Badge color="yellow">{PAUSED[status]}</Badge>}
        </>
      }
      details={
        <>
          By {createdBy} · {lastUsedAt ? 'opened ' : 'never opened'}
          {lastUsedAt && <TimeAgo instant={lastUsedAt} />}
        </>
      }
    >
      {isAsking && (
        <Button variant="default" size="xs" onClick={() => setAsking(false)}>
          Keep
        </Button>
      )}
      <Button
        variant={isAsking ? 'filled' : 'default'}
        color="red"
        size="xs"
        aria-label={`${action}: ${name}`}
        loading={revoke.isPending || revoke.isSuccess}
        onClick={() => (isAsking ? revoke.mutate() : setAsking(true))}
      >
        {action}
      </Button>
    </Row>
  );
}
