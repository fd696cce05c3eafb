import { ActionIcon } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { BY_CURSOR, client, unwrap } from '../api/client.js';
import { ShowMore } from '../ui/show-more.js';
import { Loaded } from '../ui/states.js';
import { ChangeItem } from './change-item.js';
import classes from './changes.module.css';
import { ItemHistoryDialog } from './item-history-dialog.js';
import type { Change, Run } from './runs.js';
import { ItemName } from './item-name.js';

export function RunChanges({ run }: { run: Run }): ReactNode {
  const { projectId, id: setupRunId } = run;
  const [historyOf, setHistoryOf] = useState<Change>();
  const details = useInfiniteQuery({
    ...BY_CURSOR,
    // The list of runs is polled. When it says that this one has moved on, its changes are read again.
    queryKey: ['run changes', setupRunId, run.changeCount, run.status],
    queryFn: ({ pageParam: cursor }) => {
      const params = { path: { projectId, setupRunId }, query: { limit: 100, cursor } };
      return unwrap(client.GET('/api/projects/{projectId}/setup-runs/{setupRunId}', { params }));
    },
    placeholderData: (earlier) => earlier,
  });
  return (
    <div className={classes.runChanges}>
      <Loaded query={details}>
        {({ pages }) => (
          <ol aria-label="Changes" className={classes.changes}>
            {pages
              .flatMap((page) => page.changes)
              .map((change, index) => (
                <ChangeItem key={index} change={change} title={<ItemName item={change} />}>
                  <ActionIcon
                    variant="subtle"
                    color="gray"
                    title="History"
                    aria-label={`History of ${change.name}`}
                    onClick={() => setHistoryOf(change)}
                  >
                    <IconHistory size={16} aria-hidden />
                  </ActionIcon>
                </ChangeItem>
              ))}
          </ol>
        )}
      </Loaded>
      <ShowMore query={details}>Show more changes</ShowMore>
      {historyOf && (
        <ItemHistoryDialog
          projectId={projectId}
          itemId={historyOf.itemId}
          name={historyOf.name}
          onClose={() => setHistoryOf(undefined)}
        />
      )}
    </div>
  );
}
