import { Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { BY_CURSOR, client, unwrap } from '../api/client.js';
import { Dialog } from '../ui/dialog.js';
import { ShowMore } from '../ui/show-more.js';
import { EmptyState, Loaded } from '../ui/states.js';
import { TimeAgo } from '../ui/time.js';
import { ChangeItem } from './change-item.js';
import classes from './changes.module.css';
import { actorInWords } from './runs.js';

interface Props {
  projectId: string;
  /** A rule, funnel, dashboard, widget, annotation or click problem. It may have been deleted. */
  itemId: string;
  name: string;
  onClose: () => void;
}

/** Every recorded change of one item, newest first. Render it only while it is open. */
export function ItemHistoryDialog({ projectId, itemId, name, onClose }: Props): ReactNode {
  const history = useInfiniteQuery({
    ...BY_CURSOR,
    queryKey: ['item history', itemId],
    queryFn: ({ pageParam: cursor }) => {
      const params = { path: { projectId, itemId }, query: { cursor } };
      return unwrap(client.GET('/api/projects/{projectId}/items/{itemId}/history', { params }));
    },
    select: ({ pages }) => pages.flatMap((page) => page.items),
    staleTime: 0,
  });
  return (
    <Dialog title={`History of ${name}`} onClose={onClose} size="44rem">
      <Loaded query={history}>
        {(entries) =>
          entries.length === 0 ? (
            <EmptyState icon={IconHistory} title="No assistant has touched this" />
          ) : (
            <ol aria-label="Changes" className={classes.changes}>
              {entries.map((entry, index) => (
                <ChangeItem
                  key={index}
                  change={entry}
                  withName
                  title={
                    <span>
                      <bdi className={classes.strong}>{entry.runLabel}</bdi>
                      <span className={classes.byline}>
                        {actorInWords(entry.actor)} · <TimeAgo instant={entry.createdAt} />
                      </span>
                    </span>
                  }
                />
              ))}
            </ol>
          )
        }
      </Loaded>
      <ShowMore query={history}>Show older changes</ShowMore>
      <Text size="xs" c="dimmed" mt="md">
        This lists assistants' changes and every undo. People's own edits are not recorded.
      </Text>
    </Dialog>
  );
}
