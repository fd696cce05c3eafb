import { Card } from '@mantine/core';
import type { ReactNode } from 'react';
import { DAY, instantAgo } from '../ui/time.js';
import classes from './changes.module.css';
import { RunRow } from './run-row.js';
import { redoneIds, type Run } from './runs.js';
import type { UndoStep } from './undo/undo-step.js';

const fullDate = new Intl.DateTimeFormat('en', { dateStyle: 'full' });
const dateOf = (instant: string): string => fullDate.format(new Date(instant));

function dayInWords(date: string): string {
  if (date === dateOf(instantAgo(0))) return 'Today';
  return date === dateOf(instantAgo(DAY)) ? 'Yesterday' : date;
}

interface Props {
  runs: Run[];
  isNew: (run: Run) => boolean;
  onStep: (step: UndoStep) => void;
}

/** Runs by the day on which they began, newest first. */
export function Timeline({ runs, isNew, onStep }: Props): ReactNode {
  const redone = redoneIds(runs);
  return [...Map.groupBy(runs, ({ createdAt }) => dateOf(createdAt))].map(([date, ofDay]) => (
    <section key={date}>
      <h2 className={classes.day}>{dayInWords(date)}</h2>
      <Card padding={0}>
        {ofDay.map((run) => (
          <RunRow key={run.id} run={run} isNew={isNew(run)} isRedone={redone.has(run.id)} onStep={onStep} />
        ))}
      </Card>
    </section>
  ));
}
