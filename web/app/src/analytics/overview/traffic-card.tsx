import { Skeleton } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { LoadingState } from '../../ui/states.js';
import { labelOf } from '../../ui/words.js';
import { daysOf } from '../shared/days.js';
import { formatDays, type TimeUnit } from '../shared/formats.js';
import { Notes } from '../shared/marks.js';
import { type Metric, METRIC_LABELS } from '../shared/metrics.js';
import { ViewSwitch } from '../shared/panel.js';
import panelClasses from '../shared/panel.module.css';
import { useRange } from '../shared/range.js';
import { unitsFor } from '../shared/series.js';
import { AddAnnotationButton } from './annotations.js';
import { Answered } from './answered.js';
import { useOverview, useReport } from './overview-context.js';
import classes from './overview.module.css';
import { shownMetrics, Totals, useTotals } from './totals.js';
import { CHART_HEIGHT, TrafficChart } from './traffic-chart.js';

/** The totals, and the chart of the one that is pressed. */
export function TrafficCard(): ReactNode {
  const { source, actionsFor } = useOverview();
  const [range] = useRange();
  const [chosenMetric, setMetric] = useState<Metric>('visitors');
  const [chosenUnit, setUnit] = useState<TimeUnit>();
  const totals = useTotals();

  // While new totals load, the old ones may show a metric that the new filters do not allow.
  const metric =
    totals.data && shownMetrics(totals.data).includes(chosenMetric) && totals.question.metrics.includes(chosenMetric)
      ? chosenMetric
      : 'visitors';
  const units = unitsFor(daysOf(range, source.timezone));
  const unit = units.find((one) => one === chosenUnit) ?? units[0];
  // The weeks and months of the period before would not line up with these.
  const series = useReport({ metrics: [metric], groupBy: [unit], compare: unit === 'hour' || unit === 'day' });

  return (
    <section
      aria-label="Traffic"
      aria-busy={totals.isPlaceholderData || series.isPlaceholderData}
      className={panelClasses.panel}
    >
      <Answered query={totals} loading={<LoadingState rows={2} height={(CHART_HEIGHT + 140) / 2} />}>
        {(report) => (
          <>
            <Totals report={report} charted={metric} onChart={setMetric} />
            <div className={classes.chartBar}>
              <p>
                {formatDays(report)}
                {report.previous && `, compared with ${formatDays(report.previous)}`}
              </p>
              {units.length > 1 && (
                <ViewSwitch
                  label="Interval"
                  options={units.map((value) => ({ value, label: labelOf(value) }))}
                  value={unit}
                  onChange={setUnit}
                />
              )}
              <AddAnnotationButton days={report} />
              {actionsFor?.(series.question, METRIC_LABELS[metric])}
            </div>
            <Answered query={series} loading={<Skeleton height={CHART_HEIGHT} opacity={0.4} />}>
              {(answer) => <TrafficChart report={answer} />}
            </Answered>
            <Notes notes={[...report.notes, ...(series.data?.notes ?? [])]} />
          </>
        )}
      </Answered>
    </section>
  );
}
