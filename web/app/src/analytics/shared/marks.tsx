import { VisuallyHidden } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './panel.module.css';

/** Goes before a count that may be too high, or a ratio of such counts (`approximate`). The `Notes` say why. */
export function InexactMark({ approximate }: { approximate?: boolean }): ReactNode {
  return (
    <span className={classes.inexact} title={approximate ? 'Approximate' : 'An upper bound: it may be lower'}>
      <span aria-hidden>{approximate ? '≈' : '≤'}</span>
      <VisuallyHidden>{approximate ? 'about' : 'at most'} </VisuallyHidden>
    </span>
  );
}

/** What a report says about its own figures. Without notes it shows nothing. */
export function Notes({ notes }: { notes: string[] | undefined }): ReactNode {
  if (!notes?.length) return null;
  return (
    <ul aria-label="Notes" className={classes.notes}>
      {[...new Set(notes)].map((note) => (
        <li key={note}>
          <IconInfoCircle size={15} aria-hidden />
          {note}
        </li>
      ))}
    </ul>
  );
}
