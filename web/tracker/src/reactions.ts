import { afterCalls, forEachRoot, guarded, listen } from './host-page.js';

/** How long a click waits for a reaction. */
export const PATIENCE_MS = 5000;

/** `byPage` is false where the visitor may have done it: scrolled, typed or left. */
type OnReaction = (byPage?: boolean) => void;
type Rhythm = [changedAt: number, interval: number, unpromptedChanges: number];

/** Calls `onReaction` whenever something happens that a visitor could take for the answer to a click. */
export const watchReactions = (onReaction: OnReaction, onPress: () => void): void => {
  const rhythms = new WeakMap<object, Rhythm>();
  const neverChanged: Rhythm = [Date.now(), 0, 0];
  let clickedAt = 0;
  let isPressing: boolean;
  let selectionType: string | undefined;

  /** A clock or carousel has changed without a click before, and keeps its rhythm. The longer it has run, the looser. */
  const changed = (part: object, byPage?: boolean): void => {
    const [changedAt, lastInterval, unprompted] = rhythms.get(part) ?? neverChanged;
    const interval = Date.now() - changedAt;
    const tolerance = lastInterval / 5 + (unprompted > 2 ? 500 : 0);
    rhythms.set(part, [Date.now(), interval, unprompted + +(Date.now() - clickedAt > PATIENCE_MS)]);
    // `event` is still set while the changes of its handlers are delivered.
    if (window.event instanceof UIEvent) onReaction();
    else if (!unprompted || Math.abs(interval - lastInterval) > tolerance) onReaction(byPage);
  };
  const changedByPage = (part: object): void => changed(part, true);

  // A carousel changes another slide each time, so most changes are put down to the parent.
  const partOf = (change: MutationRecord): Node =>
    (change.type !== 'childList' && change.attributeName !== 'style' && change.target.parentNode) || change.target;
  const observer = new MutationObserver(guarded((records) => new Set(records.map(partOf)).forEach(changedByPage)));

  forEachRoot((root) => {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    listen(root, 'scroll input reset toggle play pause volumechange copy', (event) => changed(event.target!));
  });
  // A stepper that sets its field changes nothing in the document.
  afterCalls(HTMLInputElement.prototype, 'value valueAsNumber checked stepUp stepDown', changedByPage);
  afterCalls(HTMLTextAreaElement.prototype, 'value', changedByPage);
  afterCalls(navigator.clipboard, 'writeText', changedByPage);
  afterCalls(window, 'open print alert confirm', () => onReaction());
  listen(window.navigation, 'navigate', () => onReaction(true));
  listen(window, 'visibilitychange pagehide', () => onReaction());

  // Pressing the mouse moves focus and selection by itself, so they count only once it is released.
  listen(window, 'pointerdown keydown', () => {
    isPressing = true;
    onPress();
  });
  listen(window, 'click', () => {
    isPressing = false;
    clickedAt = Date.now();
    selectionType = getSelection()?.type;
  });
  listen(window, 'focus blur', () => isPressing || onReaction());
  listen(window, 'selectionchange', () => isPressing || selectionType === getSelection()?.type || onReaction());
};
