import { type ReactNode, useState } from 'react';
import { Chart, type ChartColors, type ChartOption } from '../../shared/chart.js';
import { dayIn } from '../../shared/days.js';
import { describeBucket, formatCompact, formatMoney, type TimeUnit } from '../../shared/formats.js';
import { Notes } from '../../shared/marks.js';
import { formatMetric, METRIC_LABELS, type Row } from '../../shared/metrics.js';
import { SERIES_COLORS } from '../../shared/palette.js';
import { ViewSwitch } from '../../shared/panel.js';
import { isBeforeCounting, untilNow } from '../../shared/series.js';
import { TimeSeries } from '../../shared/time-series.js';
import {
  addsUp,
  amountOf,
  isRate,
  labelOfRow,
  type Measure,
  measuresOf,
  type Stats,
  TIME_UNITS,
  totalOf,
} from './stats.js';
import classes from './widgets.module.css';

const MOST_SERIES = SERIES_COLORS.length;
const MOST_BARS = 10;

const nameOf = ({ metric, currency }: Measure): string => METRIC_LABELS[metric] + (currency ? ` (${currency})` : '');

const formatter =
  ({ metric, currency }: Measure) =>
  (value: number): string =>
    currency ? formatMoney(value, currency) : formatMetric(metric, value);

const onlyLargest = (shown: number, of: number): string[] => (of > shown ? [`The largest ${shown} of ${of}.`] : []);

/** One measure at a time, since rates, seconds and money share no axis. */
export function StatsChart({ stats }: { stats: Stats }): ReactNode {
  const measures = measuresOf(stats);
  const [chosen, choose] = useState('');
  const measure = measures.find((one) => nameOf(one) === chosen) ?? measures[0];
  const unit = stats.groupBy.find((dimension) => TIME_UNITS.includes(dimension)) as TimeUnit | undefined;
  return (
    <>
      {measures.length > 1 && (
        <ViewSwitch
          label="Figure"
          options={measures.map(nameOf).map((name) => ({ value: name, label: name }))}
          value={nameOf(measure)}
          onChange={choose}
        />
      )}
      {unit && stats.chart !== 'pie' ? (
        <OverTime stats={stats} measure={measure} unit={unit} />
      ) : (
        <ByValue stats={stats} measure={measure} />
      )}
    </>
  );
}

interface Props {
  stats: Stats;
  measure: Measure;
}

function OverTime({ stats, measure, unit }: Props & { unit: TimeUnit }): ReactNode {
  const { groupBy, chart, timezone, truncated, firstDay } = stats;
  const rows = untilNow(stats.rows, measure.metric);
  const buckets = [...new Set(rows.map((row) => row[unit] as string))].sort();
  const others = groupBy.filter((dimension) => dimension !== unit);

  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = JSON.stringify(others.map((dimension) => row[dimension]));
    const group = groups.get(key) ?? [];
    group.push(row);
    groups.set(key, group);
  }
  const series = [...groups.values()]
    .sort((one, other) => totalOf(other, measure) - totalOf(one, measure))
    .slice(0, MOST_SERIES)
    .map((group) => {
      const amounts = new Map(group.map((row) => [row[unit], amountOf(row, measure)]));
      const whenAbsent = addsUp(measure.metric) && !truncated ? 0 : null;
      return {
        name: labelOfRow(group[0] as Row, others, stats) || nameOf(measure),
        values: buckets.map((bucket) => {
          if (isBeforeCounting(bucket, unit, firstDay, timezone)) return null;
          return amounts.has(bucket) ? (amounts.get(bucket) ?? null) : whenAbsent;
        }),
      };
    });

  return (
    <>
      <div className={classes.chart}>
        <TimeSeries
          label={`${nameOf(measure)} by ${unit}`}
          height="100%"
          kind={chart === 'bar' || chart === 'area' ? chart : 'line'}
          buckets={buckets.map((bucket) => describeBucket(bucket, unit, timezone))}
          series={series}
          format={formatter(measure)}
          formatTick={addsUp(measure.metric) ? formatCompact : formatter(measure)}
          smallestStep={isRate(measure.metric) ? 0.01 : 1}
          unfinished={stats.to === dayIn(timezone)}
        />
      </div>
      <Notes notes={onlyLargest(series.length, groups.size)} />
    </>
  );
}

function ByValue({ stats, measure }: Props): ReactNode {
  const format = formatter(measure);
  const isPie = stats.chart === 'pie' && addsUp(measure.metric);
  const ranked = stats.rows
    .map((row) => ({ name: labelOfRow(row, stats.groupBy, stats), value: amountOf(row, measure) ?? 0 }))
    .sort((one, other) => other.value - one.value);
  const rest = isPie && ranked.length > MOST_SERIES ? ranked.splice(MOST_SERIES - 1) : [];
  if (rest.length > 0) {
    ranked.push({ name: `The next ${rest.length}`, value: rest.reduce((sum, { value }) => sum + value, 0) });
  }
  const data = ranked.slice(0, MOST_BARS);

  const pie = ({ surface }: ChartColors): ChartOption => ({
    series: {
      type: 'pie',
      data,
      radius: ['56%', '90%'],
      itemStyle: { borderColor: surface, borderWidth: 2, borderRadius: 4 },
      label: { show: false },
    },
  });
  const bars = ({ text, dimmed }: ChartColors): ChartOption => ({
    grid: { left: 0, right: 64, top: 0, bottom: 0 },
    xAxis: { type: 'value', show: false, max: 'dataMax' },
    yAxis: {
      type: 'category',
      data: data.map(({ name }) => name),
      inverse: true,
      axisLine: { show: false },
      axisLabel: { color: text, fontSize: 13, width: 130, overflow: 'truncate' },
    },
    series: {
      type: 'bar',
      data,
      barMaxWidth: 26,
      itemStyle: { borderRadius: 4 },
      label: { show: true, position: 'right', color: dimmed, formatter: ({ value }) => format(Number(value)) },
    },
  });

  return (
    <>
      <div className={classes.withLegend}>
        <div className={classes.chart}>
          <Chart
            label={`${nameOf(measure)}: ${data.map(({ name, value }) => `${name} ${format(value)}`).join(', ')}`}
            height="100%"
            option={isPie ? pie : bars}
            tooltip={({ name, value }) => [name, `${nameOf(measure)}: ${format(Number(value))}`]}
          />
        </div>
        {isPie && (
          <ul aria-hidden>
            {data.map(({ name, value }, index) => (
              <li key={index} title={name}>
                <i style={{ background: `var(${SERIES_COLORS[index]})` }} />
                <bdi>{name}</bdi> <b>{format(value)}</b>
              </li>
            ))}
          </ul>
        )}
      </div>
      <Notes notes={onlyLargest(data.length, ranked.length)} />
    </>
  );
}
