import type { ReactNode } from 'react';
import { counted } from '../ui/words.js';
import classes from './changes.module.css';
import { isByAssistant, redoneIds, type Run, type Span, SPANS } from './runs.js';

interface Props {
  runs: Run[];
  span: Span;
  /** Whether the span has older runs than these. */
  hasMore: boolean;
}

/** The answer to "what did assistants change?" in one sentence. */
export function RunsSummary({ runs, span, hasMore }: Props): ReactNode {
  const tasks = runs.filter((run) => isByAssistant(run) && run.type === 'setup');
  if (tasks.length === 0) return null;

  const assistants = new Map(tasks.map(({ actor }) => [actor.connectionId, actor.name]));
  const changes = tasks.reduce((sum, { changeCount }) => sum + changeCount, 0);
  const redone = redoneIds(runs);
  const undone = tasks.filter(({ id, status }) => status === 'undone' && !redone.has(id)).length;
  return (
    <p className={classes.summary}>
      <b>{assistants.size === 1 ? [...assistants.values()][0] : counted(assistants.size, 'assistant')}</b> worked on{' '}
      <b>
        {hasMore && 'at least '}
        {counted(tasks.length, 'task')}
      </b>{' '}
      {SPANS[span].phrase}, with <b>{counted(changes, 'change')}</b> in all.
      {undone > 0 && ` ${counted(undone, 'task')} ${undone === 1 ? 'is' : 'are'} undone.`}
    </p>
  );
}
