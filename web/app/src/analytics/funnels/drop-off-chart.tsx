import { IconArrowDownRight, IconCalendarOff } from '@tabler/icons-react';
import type { CSSProperties, ReactNode } from 'react';
import type { Schemas } from '../../api/client.js';
import { EmptyState } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { formatNumber, formatPercent } from '../shared/formats.js';
import { Notes } from '../shared/marks.js';
import classes from './drop-off-chart.module.css';

type Report = Schemas['FunnelPreviewDto'] & { countedDays?: number };

const MOST_COLUMNS = 6;

/** Columns where there is room, else rows. The hatched part of a bar is who left since the step before. */
export function DropOffChart({ report: { steps, notes, countedDays } }: { report: Report }): ReactNode {
  if (countedDays === 0) {
    return (
      <EmptyState
        icon={IconCalendarOff}
        title="Not counted on these days"
        description="A funnel counts from the day on which it is made, so its figures for this range are unknown."
      />
    );
  }
  return (
    <div className={classes.chart}>
      <ol aria-label="Visitors by step" data-columns={steps.length <= MOST_COLUMNS || undefined}>
        {steps.map(({ name, visitors, conversionRate, dropOff, dropOffRate }, index) => (
          <li
            key={index}
            style={
              { '--share': conversionRate ?? 0, '--before': steps[index - 1]?.conversionRate ?? 0 } as CSSProperties
            }
          >
            <span className={classes.name} title={name}>
              <span>{index + 1}</span> <bdi>{name}</bdi>
            </span>
            <span className={classes.rate}>{formatPercent(conversionRate)}</span>
            <span className={classes.visitors}>{counted(visitors, 'visitor')}</span>
            <span className={classes.bar} />
            {index > 0 && dropOff > 0 && (
              <span className={classes.dropOff}>
                <IconArrowDownRight size={14} aria-hidden />
                {formatNumber(dropOff)} dropped off ({formatPercent(dropOffRate)})
              </span>
            )}
          </li>
        ))}
      </ol>
      <Notes notes={notes} />
    </div>
  );
}
