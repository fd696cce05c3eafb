import { dataset, safeUrl, scriptUrl } from './settings.js';

const BATCH_DELAY_MS = 1000;
const BATCH_SIZE = 20;
const RETRY_DELAY_MS = 5000;

/** Until it is sent, `ageMs` holds the time at which the event happened. */
type Waiting = { ageMs: number };

/** From before the page's requests are watched, so that ours are never blamed on a click. */
const request = fetch;
const waiting: Waiting[] = [];

const send = (batch: Waiting[], isRetry?: boolean): void => {
  const body = JSON.stringify({
    projectId: dataset.project,
    test: 'test' in dataset,
    events: batch.map((event) => ({ ...event, ageMs: Date.now() - event.ageMs })),
  });
  // A string goes as text/plain, which needs no preflight. `sendBeacon` would add cookies and the page's raw URL.
  request(new URL('api/events', scriptUrl), {
    method: 'POST',
    body,
    // A browser refuses requests that may outlive the page beyond 64 KB in all, so a burst's full batches do not ask.
    keepalive: batch.length < BATCH_SIZE && body.length < 20_000,
    credentials: 'omit',
    referrer: '',
  })
    .then((response) => {
      // Only this answer says that nothing was stored, so that a second try cannot count twice.
      if (response.status === 503 && !isRetry) setTimeout(send, RETRY_DELAY_MS, batch, true);
      // Until its answer is read, a request counts against those 64 KB.
      return response.text();
    })
    .catch(() => {});
};

export const flush = (): void => {
  if (waiting.length) send(waiting.splice(0));
};

export const pageUrl = (): string => safeUrl(location.href);

export const record = (type: 'pageview' | 'click' | 'problem' | 'custom', fields?: object): void => {
  // What JSON cannot hold fails here, and not with the whole batch.
  const event = JSON.parse(JSON.stringify({ type, url: pageUrl(), ...fields, ageMs: Date.now() })) as Waiting;
  const count = waiting.push(event);
  if (count >= BATCH_SIZE || document.hidden) flush();
  else if (count < 2) setTimeout(flush, BATCH_DELAY_MS);
};
