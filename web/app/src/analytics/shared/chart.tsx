import { Skeleton } from '@mantine/core';
import { lazy, type ReactNode, Suspense } from 'react';
import type { ChartProps } from './echarts-chart.js';

export type { ChartColors, ChartItem, ChartOption } from './echarts-chart.js';

const EChartsChart = lazy(async () => ({ default: (await import('./echarts-chart.js')).EChartsChart }));

/** A bar, pie or flow chart. ECharts outweighs the rest of a page, so it loads only once one is shown. */
export function Chart(props: ChartProps): ReactNode {
  return (
    <Suspense fallback={<Skeleton height={props.height} opacity={0.4} />}>
      <EChartsChart {...props} />
    </Suspense>
  );
}
