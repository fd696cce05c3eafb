import { watchFailures } from './failures.js';
import { guarded } from './host-page.js';
import { record } from './outbox.js';
import { PATIENCE_MS, watchReactions } from './reactions.js';
import { safeText } from './settings.js';

const SLOW_MS = 1000;
const RAGE_MS = 1000;

/** The clicks on one element since the page last reacted. Each kind of problem is reported once for all of them. */
interface Series {
  clicked: object;
  times: number[];
  hasFailed?: boolean;
}

const unanswered = new Map<Element, Series>();
let latest: Series | undefined;
let reactedSincePress: boolean;

const report = (series: Series, kind: 'rage' | 'dead' | 'slow' | 'error', message?: string): void => {
  record('problem', { ...series.clicked, kind, message: safeText(message) });
};

/** Fast clicks that the page answers promptly, as on a stepper, are no rage. */
const conclude = (control: Element, series: Series, kind?: 'dead' | 'slow' | false): void => {
  if (unanswered.get(control) !== series) return;
  unanswered.delete(control);
  const { times } = series;
  if (Date.now() - times[0]! <= SLOW_MS) return;
  if (times.some((time, index) => times[index + 2]! - time <= RAGE_MS)) report(series, 'rage');
  if (kind && !series.hasFailed) report(series, kind);
};

/** `linkClick` is given for a link, which the browser follows unless the page prevents it. */
export const watchClick = (control: Element, clicked: object, linkClick?: Event | false): void => {
  const series = (latest = unanswered.get(control) ?? { clicked, times: [] });
  series.times.push(Date.now());
  // Some menus open as the mouse goes down.
  if (reactedSincePress) return;
  unanswered.set(control, series);
  setTimeout(() => conclude(control, series, 'dead'), PATIENCE_MS);
  setTimeout(() => linkClick && !linkClick.defaultPrevented && unanswered.delete(control));
};

export const trackClickProblems = (): void => {
  watchReactions(
    (byPage) => {
      reactedSincePress = true;
      // After a click elsewhere, there is no telling which of them the page answers.
      unanswered.forEach((series, control) => conclude(control, series, byPage && series === latest && 'slow'));
    },
    () => {
      reactedSincePress = false;
      latest = undefined;
    },
  );
  watchFailures((withinMs) => {
    const series = latest;
    if (!series?.times.some((time) => Date.now() - time <= withinMs)) return;
    return guarded((message) => {
      if (!series.hasFailed) report(series, 'error', message);
      series.hasFailed = true;
    });
  });
};
