import { IconMoodSmile } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../ui/states.js';
import type { Days } from '../shared/days.js';
import { formatNumber } from '../shared/formats.js';
import { type ClickProblem, elementName, KindIcon, StatusBadge, whereInWords } from './problem-words.js';
import classes from './problems.module.css';
import { Sparkline } from './trend.js';

interface Props {
  report: Days & { items: ClickProblem[] };
  /** Makes each row a button. */
  onSelect?: (problem: ClickProblem) => void;
  emptyTitle?: string;
}

export function ProblemList({ report, onSelect, emptyTitle = 'No click problems' }: Props): ReactNode {
  if (report.items.length === 0) {
    return (
      <EmptyState
        icon={IconMoodSmile}
        title={emptyTitle}
        description="Rage, dead, slow and error clicks of this range show here. They need no setup."
      />
    );
  }
  return (
    <ul aria-label="Click problems" className={classes.list}>
      {report.items.map((problem) => {
        const name = <bdi>{elementName(problem)}</bdi>;
        return (
          <li key={problem.id}>
            <KindIcon kind={problem.kind} />
            <div className={classes.what}>
              <div>
                {onSelect ? (
                  <button type="button" onClick={() => onSelect(problem)}>
                    {name}
                  </button>
                ) : (
                  name
                )}
                <StatusBadge {...problem} />
              </div>
              <small>{whereInWords(problem)}</small>
            </div>
            {problem.trend && <Sparkline trend={problem.trend} days={report} />}
            <span className={classes.figure}>
              <b>{formatNumber(problem.visitors)}</b> <small>{problem.visitors === 1 ? 'visitor' : 'visitors'}</small>
            </span>
            <span className={classes.figure}>
              <b>{formatNumber(problem.clicks)}</b> <small>{problem.clicks === 1 ? 'click' : 'clicks'}</small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
