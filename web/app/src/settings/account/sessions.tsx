import { Badge, Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { allPages, api, client } from '../../api/client.js';
import { Row, Rows } from '../../ui/rows.js';
import { Section } from '../../ui/section.js';
import { Loaded } from '../../ui/states.js';
import { TimeAgo } from '../../ui/time.js';
import { notifyError } from '../../ui/toasts.js';

export function Sessions(): ReactNode {
  const sessions = useQuery({
    queryKey: ['sessions'],
    queryFn: () => allPages((query) => client.GET('/api/auth/sessions', { params: { query } })),
  });
  const endOne = api.useMutation('delete', '/api/auth/sessions/{sessionId}', { onError: notifyError });
  const endOthers = api.useMutation('delete', '/api/auth/sessions', { onError: notifyError });
  return (
    <Section
      title="Where you are signed in"
      action={
        sessions.data?.some(({ current }) => !current) && (
          <Button variant="default" size="xs" loading={endOthers.isPending} onClick={() => endOthers.mutate({})}>
            Sign out everywhere else
          </Button>
        )
      }
    >
      <Loaded query={sessions}>
        {(items) => (
          <Rows label="Sessions">
            {items.map(({ id, browser, current, createdAt, lastUsedAt }) => (
              <Row
                key={id}
                title={browser ?? 'Unknown browser'}
                badges={current && <Badge>This browser</Badge>}
                details={
                  <>
                    Signed in <TimeAgo instant={createdAt} /> · last used <TimeAgo instant={lastUsedAt} />
                  </>
                }
              >
                {!current && (
                  <Button
                    size="xs"
                    variant="default"
                    onClick={() => endOne.mutate({ params: { path: { sessionId: id } } })}
                  >
                    Sign out
                  </Button>
                )}
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
