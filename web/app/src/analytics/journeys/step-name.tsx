import { VisuallyHidden } from '@mantine/core';
import { IconBolt, IconClick, IconFile, IconPointer } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { JourneyStep } from './flow.js';
import classes from './journeys.module.css';

const TYPES = {
  page: { Icon: IconFile, words: 'Page' },
  rule: { Icon: IconClick, words: 'Click' },
  click: { Icon: IconPointer, words: 'Unnamed click' },
  event: { Icon: IconBolt, words: 'Event' },
};

export function StepName({ step: { type, name } }: { step: JourneyStep }): ReactNode {
  const { Icon, words } = TYPES[type];
  return (
    <span className={classes.stepName} title={`${words}: ${name}`}>
      <Icon size={14} aria-hidden />
      <VisuallyHidden>{words} </VisuallyHidden>
      <bdi>{name}</bdi>
    </span>
  );
}
