import { afterCalls, listen } from './host-page.js';

/** Finds the click of the last `withinMs`, if there was one, and gives the function that blames it. */
type FindCulprit = (withinMs: number) => ((message: string) => void) | undefined;

const ERROR_WITHIN_MS = 1000;
/** A request that starts later is more likely the page's own polling. */
const REQUEST_WITHIN_MS = 200;

/** Blames uncaught errors and failed requests on the click before them. */
export const watchFailures = (findCulprit: FindCulprit): void => {
  listen<ErrorEvent & { reason?: Error }>(window, 'error unhandledrejection', (event) => {
    // A picture that fails to load has neither.
    const cause = event.message ?? event.reason;
    if (cause) findCulprit(ERROR_WITHIN_MS)?.(`${cause}`);
  });

  afterCalls(XMLHttpRequest.prototype, 'send', (request) => {
    const blame = findCulprit(REQUEST_WITHIN_MS);
    listen(request, 'load', () => request.status >= 400 && blame?.(`HTTP ${request.status}`));
    listen(request, 'error timeout', () => blame?.('Request failed'));
  });

  const original = fetch;
  window.fetch = (...args) => {
    const blame = findCulprit(REQUEST_WITHIN_MS);
    const answer = original(...args);
    // Beacons, which ad blockers refuse all day, are nothing that the visitor waits for.
    if (!blame || args[1]?.keepalive || args[1]?.mode === 'no-cors') return answer;
    return answer.then(
      (response) => {
        if (response.status >= 400) blame(`HTTP ${response.status}`);
        return response;
      },
      (error?: Error) => {
        if (error instanceof TypeError) blame('Request failed');
        throw error!;
      },
    );
  };
};
