import { onlineManager } from '@tanstack/react-query';
import { forgetHidden, queryClient } from './query-client.js';

/**
 * For a write that takes away what is on screen, so that no read overlaps or follows it only to be refused.
 * It resolves once the reads under way have ended. Later ones wait for `resumeReads`, while writes still go through.
 */
export async function pauseReads(): Promise<void> {
  onlineManager.setOnline(false);
  while (queryClient.isFetching() > 0) {
    await new Promise<void>((resolve) => {
      const unsubscribe = queryClient.getQueryCache().subscribe(() => {
        unsubscribe();
        resolve();
      });
    });
  }
  forgetHidden();
}

/** Sends the waiting reads of what is still on screen. */
export function resumeReads(): void {
  forgetHidden();
  onlineManager.setOnline(true);
}
