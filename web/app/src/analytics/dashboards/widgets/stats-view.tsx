import { IconChartBar } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';
import { EmptyState } from '../../../ui/states.js';
import { counted } from '../../../ui/words.js';
import { dimensionLabel } from '../../shared/dimensions.js';
import { Figure } from '../../shared/figure.js';
import { byAmount, formatMoney, type Revenue } from '../../shared/formats.js';
import { Notes } from '../../shared/marks.js';
import { METRIC_LABELS } from '../../shared/metrics.js';
import { RankedList } from '../../shared/ranked-list.js';
import { StatsChart } from './stats-chart.js';
import { amountOf, labelOfRow, measuresOf, type Stats, TIME_UNITS } from './stats.js';
import classes from './widgets.module.css';

/** Totals as figures, time as a line and all else as a table, unless the widget names its chart. */
export function StatsView({ stats }: { stats: Stats }): ReactNode {
  const { rows, groupBy, notes, truncated } = stats;
  if (rows.length === 0) return <EmptyState icon={IconChartBar} title="Nothing in this range" />;

  const chart = stats.chart ?? (groupBy.some((dimension) => TIME_UNITS.includes(dimension)) ? 'line' : 'table');
  const isTable = chart === 'table' || chart === 'number';
  return (
    <>
      {groupBy.length === 0 ? (
        <Totals stats={stats} />
      ) : isTable ? (
        <Table stats={stats} />
      ) : (
        <StatsChart stats={stats} />
      )}
      <Notes notes={truncated ? [...notes, `Only the first ${counted(rows.length, 'row')}.`] : notes} />
    </>
  );
}

/** Revenue shows its largest amount, and the other currencies in small print. */
function StackedFigure({ row, metric, exact }: ComponentProps<typeof Figure>): ReactNode {
  const [largest, ...others] = metric === 'revenue' ? byAmount((row?.revenue ?? {}) as Revenue) : [];
  if (!largest) return <Figure row={row} metric={metric} exact={exact} />;
  return (
    <>
      {formatMoney(largest[1], largest[0])}
      {others.map(([currency, amount]) => (
        <small key={currency} className={classes.moreMoney}>
          {' + '}
          {formatMoney(amount, currency)}
        </small>
      ))}
    </>
  );
}

function Totals({ stats: { metrics, rows, upperBounds } }: { stats: Stats }): ReactNode {
  return (
    <dl className={classes.totals}>
      {metrics.map((metric) => (
        <div key={metric}>
          <dt>{METRIC_LABELS[metric]}</dt>
          <dd>
            <StackedFigure row={rows[0]} metric={metric} exact={!upperBounds} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Table({ stats }: { stats: Stats }): ReactNode {
  const { metrics, groupBy, rows, upperBounds } = stats;
  const [measure] = measuresOf(stats);
  return (
    <div>
      <RankedList
        heading={groupBy.map(dimensionLabel).join(' · ')}
        columns={metrics.map((metric) => METRIC_LABELS[metric])}
        rows={rows.map((row, index) => ({
          key: String(index),
          label: labelOfRow(row, groupBy, stats),
          size: amountOf(row, measure) ?? 0,
          figures: metrics.map((metric) => (
            <StackedFigure key={metric} row={row} metric={metric} exact={!upperBounds} />
          )),
        }))}
      />
    </div>
  );
}
