import { routeOf } from '../../../src/scrubbing/masking.js';
import { afterCalls, listen } from './host-page.js';
import { pageUrl, record } from './outbox.js';
import { safeUrl } from './settings.js';

/** Unmasked, because `/users/1` and `/users/2` are two views. It never leaves the browser. */
const currentPage = (): string => routeOf(location).replace(/[/#!]+$/, '');

export const trackPageViews = (): void => {
  let page = currentPage();
  let url = pageUrl();

  /** A new entry in the history is also a new view if only a kept part of its query differs, as with `?page=2`. */
  const moved = (queryCounts?: unknown): void => {
    if (page !== currentPage() || (queryCounts && url !== pageUrl())) record('pageview');
    page = currentPage();
    url = pageUrl();
  };

  record('pageview', { referrer: document.referrer && safeUrl(document.referrer) });
  afterCalls(history, 'pushState', moved);
  afterCalls(history, 'replaceState', () => moved());
  // It also fires when the fragment changes.
  listen(window, 'popstate', moved);
  listen<PageTransitionEvent>(window, 'pageshow', (event) => event.persisted && record('pageview'));
};
