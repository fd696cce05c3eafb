import { useLocalStorage } from '@mantine/hooks';
import { useCallback } from 'react';
import { useAccount } from '../shell/account.js';
import { instantAgo } from '../ui/time.js';
import { isByAssistant, lastActivity, type Run, SPANS } from './runs.js';

/** For each run that the person has seen in this browser, its last change at the time. */
type SeenRuns = Record<string, string>;

/** Older changes are no longer news. */
export const newsSince = (): string => instantAgo(SPANS.week.milliseconds);

export function isNew(run: Run, seen: SeenRuns): boolean {
  return isByAssistant(run) && run.status === 'open' && lastActivity(run) > (seen[run.id] ?? newsSince());
}

export function useSeenRuns(): [SeenRuns, (runs: Run[]) => void] {
  const [seen, setSeen] = useLocalStorage<SeenRuns>({
    key: `tallyback-seen-runs-${useAccount().id}`,
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const markSeen = useCallback(
    (runs: Run[]) =>
      setSeen((earlier) => {
        const all = [...Object.entries(earlier), ...runs.map((run) => [run.id, lastActivity(run)] as const)];
        return Object.fromEntries(all.filter(([, instant]) => instant > newsSince()));
      }),
    [setSeen],
  );
  return [seen, markSeen];
}
