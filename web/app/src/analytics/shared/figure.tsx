import type { ReactNode } from 'react';
import { InexactMark } from './marks.js';
import { formatMetric, isRatio, mayBeInexact, type Metric, type Row } from './metrics.js';

/** One metric of a row, marked if its report is inexact. */
export function Figure({ metric, row, exact }: { metric: Metric; row: Row | undefined; exact: boolean }): ReactNode {
  const value = row?.[metric];
  return (
    <>
      {!exact && mayBeInexact(metric) && Boolean(value) && <InexactMark approximate={isRatio(metric)} />}
      {formatMetric(metric, value)}
    </>
  );
}
