import { keepPreviousData, useMutation, useQuery, type UseQueryOptions } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { client, isProblem, type Schemas, unwrap } from '../../api/client.js';
import type { UndoEntry, UndoReport } from '../runs.js';
import { afterTicking, tickedIds } from './ticking.js';
import type { UndoTarget } from './undo-step.js';

type Selection = UndoTarget['selection'];

function callUndo(projectId: string, body: Schemas['UndoChangesDto']): Promise<UndoReport> {
  return unwrap(client.POST('/api/projects/{projectId}/setup-runs/undo', { params: { path: { projectId } }, body }));
}

/** A preview never changes under the reader's eyes, and is never kept for the next time. */
const previewQuery = (projectId: string, selection: Selection): UseQueryOptions<UndoReport> => ({
  queryKey: ['undo preview', projectId, selection],
  queryFn: () => callUndo(projectId, { ...selection, dryRun: true }),
  staleTime: 'static',
  gcTime: 0,
});

export const changesSomething = ({ outcome }: UndoEntry): boolean => outcome !== 'skipped' && outcome !== 'unchanged';

export interface Undo {
  /** The preview with every item ticked. */
  whole: { data: UndoReport | undefined; error: unknown; refetch: () => unknown };
  /** The preview of the ticked items, or the last one while it loads. */
  shown: UndoReport | undefined;
  /** Whether `shown` is exactly what the button would do. */
  isCurrent: boolean;
  isOutdated: boolean;
  isCommitting: boolean;
  error: unknown;
  ticked: Set<string>;
  setTicked: (itemId: string, ticked: boolean) => void;
  commit: () => void;
}

/** Previews an undo, follows what is unticked, and commits exactly the preview that was shown. */
export function useUndo({ projectId, selection }: UndoTarget, onDone: (report: UndoReport) => void): Undo {
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const whole = useQuery(previewQuery(projectId, selection));
  const entries = whole.data?.entries ?? [];
  const items = tickedIds(entries, unticked);
  const isPart = items.length < entries.length;
  const chosen = isPart ? { ...selection, items } : selection;
  const part = useQuery({
    ...previewQuery(projectId, chosen),
    enabled: isPart && items.length > 0,
    placeholderData: keepPreviousData,
  });

  // An assistant that is still at work can add a widget to a ticked dashboard. It must be listed before it is undone.
  const listed = new Set(entries.map(({ itemId }) => itemId));
  const hasUnlisted = !part.isPlaceholderData && !!part.data?.entries.some(({ itemId }) => !listed.has(itemId));
  const { refetch: listAgain } = whole;
  useEffect(() => {
    if (hasUnlisted) void listAgain();
  }, [hasUnlisted, listAgain]);

  const commit = useMutation({
    mutationFn: () => callUndo(projectId, { ...chosen, dryRun: false, fingerprint: part.data?.fingerprint }),
    onSuccess: onDone,
    // The refusal holds only the ticked items' new preview, and the unticked ones may have changed too.
    onError: async (error) => {
      if (isProblem(error, 'preview_outdated')) await Promise.all([whole.refetch(), isPart && part.refetch()]);
    },
  });
  const isOutdated = isProblem(commit.error, 'preview_outdated');

  return {
    whole,
    shown: part.data,
    isCurrent: part.isSuccess && !part.isPlaceholderData && !part.isFetching && !hasUnlisted,
    isOutdated,
    isCommitting: commit.isPending,
    error: part.error ?? (isOutdated ? null : commit.error),
    ticked: new Set(items),
    setTicked: (itemId, ticked) => setUnticked(afterTicking(entries, unticked, itemId, ticked)),
    commit: commit.mutate,
  };
}
