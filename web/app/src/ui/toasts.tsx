import { type ReactNode, useSyncExternalStore } from 'react';
import { describeError } from '../api/client.js';
import classes from './ui.module.css';

interface Toast {
  message: string;
  failed: boolean;
}

let current: Toast | undefined;
const changes = new EventTarget();

function show(toast: Toast | undefined): void {
  current = toast;
  changes.dispatchEvent(new Event('change'));
  if (toast) setTimeout(() => current === toast && show(undefined), toast.failed ? 10_000 : 4000);
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

/** Confirms a write whose effect is not plain to see. */
export const notify = (message: string): void => show({ message, failed: false });

/** For a mutation's `onError`, where there is no form or dialog to show the refusal in. */
export const notifyError = (error: unknown): void => show({ message: describeError(error), failed: true });

export function Toasts(): ReactNode {
  const toast = useSyncExternalStore(subscribe, () => current);
  return (
    <div aria-live="polite" className={classes.toasts}>
      {toast && <p data-failed={toast.failed || undefined}>{toast.message}</p>}
    </div>
  );
}
