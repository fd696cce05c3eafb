import { VisuallyHidden } from '@mantine/core';
import { IconArrowDownRight, IconArrowUpRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './change.module.css';

interface Props {
  now: number | null;
  before: number | null;
  /** For a figure such as the bounce rate. */
  lowerIsBetter?: boolean;
}

/** How a figure moved against the period before. From nothing there is no percentage, so it shows none. */
export function Change({ now, before, lowerIsBetter = false }: Props): ReactNode {
  if (now === null || !before) return null;
  const percent = Math.round(((now - before) / Math.abs(before)) * 100);
  const rose = percent > 0;
  const Arrow = rose ? IconArrowUpRight : IconArrowDownRight;
  return (
    <span className={classes.change} data-trend={percent === 0 ? 'flat' : rose === lowerIsBetter ? 'bad' : 'good'}>
      {percent !== 0 && <Arrow size={14} stroke={2.4} aria-hidden />}
      <VisuallyHidden>{percent === 0 ? 'changed by' : rose ? 'up' : 'down'} </VisuallyHidden>
      {Math.abs(percent) > 999 ? '>999' : Math.abs(percent)}%
    </span>
  );
}
