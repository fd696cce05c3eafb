import { VisuallyHidden } from '@mantine/core';
import { IconRoute } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../ui/states.js';
import { formatNumber, formatPercent } from '../shared/formats.js';
import type { Journey } from './flow.js';
import classes from './journeys.module.css';
import { StepName } from './step-name.js';

export function NoJourneys(words: { title?: string; description?: string }): ReactNode {
  return (
    <EmptyState icon={IconRoute} title="No journeys" description="No visit came this way in this range." {...words} />
  );
}

export function JourneyList({ journeys, totalVisits }: { journeys: Journey[]; totalVisits: number }): ReactNode {
  if (journeys.length === 0) return <NoJourneys />;
  return (
    <ol aria-label="Journeys" className={classes.list}>
      {journeys.map(({ steps, visits }, index) => (
        <li key={index}>
          <ol>
            {steps.map((step, position) => (
              <li key={position}>
                <StepName step={step} />
              </li>
            ))}
          </ol>
          <b>
            {formatNumber(visits)}
            <VisuallyHidden> visits</VisuallyHidden>
          </b>
          <span>{formatPercent(visits / totalVisits)}</span>
        </li>
      ))}
    </ol>
  );
}
