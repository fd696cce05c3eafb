import { trackClickProblems } from './click-problems.js';
import { trackClicks } from './clicks.js';
import { track, type TrackArguments } from './custom-events.js';
import { guarded, listen } from './host-page.js';
import { flush } from './outbox.js';
import { trackPageViews } from './page-views.js';

declare global {
  interface Window {
    /** `q` holds the calls that the page made before the tracker was there. */
    tallyback?: { track: (...call: TrackArguments) => unknown; q?: TrackArguments[]; loaded?: boolean };
  }
  interface Document {
    prerendering?: boolean;
  }
}

// A snippet that is on the page twice counts once.
if (!window.tallyback?.loaded) {
  const earlyCalls = window.tallyback?.q ?? [];
  const tallyback: Window['tallyback'] = (window.tallyback = {
    loaded: true,
    track: (...call) => earlyCalls.push(call),
  });

  const start = guarded(() => {
    trackPageViews();
    tallyback.track = track;
    for (const call of earlyCalls) track(...call);
    trackClicks();
    trackClickProblems();
    listen(window, 'visibilitychange pagehide', flush);
  });

  if (document.prerendering) listen(document, 'prerenderingchange', start);
  else start();
}
