import { VisuallyHidden } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './panel.module.css';

/** Goes before a figure that may be too high. The report's `Notes` say why. */
export function InexactMark(): ReactNode {
  return (
    <span className={classes.inexact} title="An upper bound: the true figure may be lower">
      <span aria-hidden>≤</span>
      <VisuallyHidden>at most </VisuallyHidden>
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
