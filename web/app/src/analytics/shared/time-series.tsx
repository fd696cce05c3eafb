import { type CSSProperties, type KeyboardEvent, type MouseEvent, type ReactNode, useState } from 'react';
import { formatCompact, formatNumber } from './formats.js';
import { SERIES_COLORS } from './palette.js';
import { areaPath, axisTicks, linePath, type Point, stretchesOf } from './plot-geometry.js';
import classes from './time-series.module.css';

export interface Series {
  name: string;
  /** One for each bucket. `null` is missing, and leaves a gap. */
  values: (number | null)[];
  /** A comparison, drawn faintly behind. */
  muted?: boolean;
  /** Replaces the name in each bucket's tooltip. */
  labels?: string[];
  /** How the tooltip shows this series' values, if not like the others'. */
  format?: (value: number) => string;
}

interface Props {
  label: string;
  /** From `describeBucket`. */
  buckets: { label: string; tick: string }[];
  series: Series[];
  kind?: 'line' | 'area' | 'bar';
  height?: number | string;
  format?: (value: number) => string;
  formatTick?: (value: number) => string;
  /** The axis's finest step: 1 for counts, 0.01 for rates. */
  smallestStep?: number;
  /** The last bucket is still filling, and is drawn dashed. */
  unfinished?: boolean;
  /** What stands on the time axis at a bucket. */
  markerAt?: (index: number) => ReactNode;
  /** More for a bucket's tooltip. */
  detailsAt?: (index: number) => ReactNode;
  onSelect?: (index: number) => void;
}

const MOST_TICKS = 8;

/**
 * A line, area or bar chart over time, read by pointer or arrow keys. It is plain SVG in percentages, because ECharts alone
 * would take two thirds of the first screen's script.
 */
export function TimeSeries(props: Props): ReactNode {
  const { label, buckets, series, kind = 'area', height = 260, smallestStep = 1, unfinished, onSelect } = props;
  const { format = formatNumber, formatTick = formatCompact, markerAt, detailsAt } = props;
  const [active, setActive] = useState<number>();
  const last = buckets.length - 1;

  const ticks = axisTicks(
    series.flatMap(({ values }) => values.filter((value) => value !== null)),
    smallestStep,
  );
  const [bottom = 0, top = 1] = [ticks[0], ticks.at(-1)];
  const x = (index: number): number => ((index + 0.5) / buckets.length) * 100;
  const y = (value: number): number => ((top - value) / (top - bottom)) * 100;
  const solid = series.filter(({ muted }) => !muted);
  const colorOf = (one: Series): CSSProperties => ({
    color: `var(${one.muted ? '--mantine-color-gray-5' : SERIES_COLORS[solid.indexOf(one) % SERIES_COLORS.length]})`,
  });

  function draw(one: Series): ReactNode {
    const points = buckets.map((_, index): Point | null => {
      const value = one.values[index] ?? null;
      return value === null ? null : [x(index), y(value)];
    });
    if (kind === 'bar' && !one.muted) {
      const width = 70 / buckets.length / solid.length;
      const offset = (solid.indexOf(one) - solid.length / 2) * width;
      const bars = points.map((point) => (point ? `M${point[0] + offset},${y(0)}V${point[1]}h${width}V${y(0)}Z` : ''));
      return <path className={classes.bars} d={bars.join('')} />;
    }
    const isOpen = unfinished && !one.muted;
    const path = (part: (Point | null)[]): string => stretchesOf(part).map(linePath).join('');
    const area = stretchesOf(points).map((stretch) => areaPath(stretch, y(0)));
    return (
      <>
        {kind === 'area' && !one.muted && <path className={classes.area} d={area.join('')} />}
        <path className={one.muted ? classes.muted : classes.line} d={path(isOpen ? points.slice(0, -1) : points)} />
        {isOpen && <path className={classes.line} strokeDasharray="2 5" d={path(points.slice(-2))} />}
      </>
    );
  }

  const within = (index: number): number => Math.max(0, Math.min(last, index));
  function bucketUnder({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return within(Math.floor(((clientX - left) / width) * buckets.length));
  }
  function onKeyDown(event: KeyboardEvent): void {
    const now = active ?? last;
    const next = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
    if (event.key === 'Enter') onSelect?.(now);
    if (event.key === 'Escape') setActive(undefined);
    if (next === undefined) return;
    event.preventDefault();
    setActive(within(next));
  }

  const tickEvery = Math.ceil(buckets.length / MOST_TICKS);
  const shown = active === undefined ? undefined : within(active);
  return (
    <div className={classes.chart} style={{ height }}>
      <div className={classes.values} aria-hidden>
        {ticks.toReversed().map((tick) => (
          <span key={tick}>{formatTick(tick)}</span>
        ))}
      </div>
      <div
        role="application"
        aria-roledescription="chart"
        aria-label={`${label}. Arrow keys move through time.`}
        tabIndex={0}
        className={classes.plot}
        data-selectable={onSelect && true}
        onPointerMove={(event) => setActive(bucketUnder(event))}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setActive(undefined)}
        onClick={(event) => {
          setActive(bucketUnder(event));
          // A finger has no other way to read a value.
          if (matchMedia('(hover: hover)').matches) onSelect?.(bucketUnder(event));
        }}
        onFocus={() => setActive(active ?? last)}
        onBlur={() => setActive(undefined)}
        onKeyDown={onKeyDown}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          <path className={classes.grid} d={ticks.map((tick) => `M0,${y(tick)}H100`).join('')} />
          {series.toReversed().map((one, index) => (
            <g key={index} style={colorOf(one)}>
              {draw(one)}
            </g>
          ))}
        </svg>
        <div aria-live="polite">
          {shown !== undefined && (
            <div className={classes.cursor} style={{ '--x': `${x(shown)}%` } as CSSProperties}>
              {solid.map((one, index) => {
                const value = one.values[shown] ?? null;
                if (value === null || kind === 'bar') return null;
                return <i key={index} style={{ ...colorOf(one), top: `${y(value)}%` }} />;
              })}
              <div role="tooltip" data-side={x(shown) > 50 ? 'left' : 'right'}>
                <b>
                  {buckets[shown]?.label}
                  {unfinished && shown === last && ', so far'}
                </b>
                {series.map((one, index) => {
                  const value = one.values[shown] ?? null;
                  return (
                    <p key={index}>
                      <i style={colorOf(one)} />
                      <bdi>{one.labels?.[shown] ?? one.name}</bdi>{' '}
                      <b>{value === null ? 'No data' : (one.format ?? format)(value)}</b>
                    </p>
                  );
                })}
                {detailsAt?.(shown)}
              </div>
            </div>
          )}
        </div>
      </div>
      <div className={classes.times}>
        <div aria-hidden>
          {buckets.map(
            ({ tick }, index) =>
              index % tickEvery === Math.floor(tickEvery / 2) && (
                <span key={index} style={{ left: `${x(index)}%` }}>
                  {tick}
                </span>
              ),
          )}
        </div>
        {buckets.map((_, index) => {
          const marker = markerAt?.(index);
          return (
            marker && (
              <div key={index} className={classes.marker} style={{ left: `${x(index)}%` }}>
                {marker}
              </div>
            )
          );
        })}
      </div>
      {solid.length > 1 && (
        <div className={classes.legend}>
          {solid.map((one, index) => (
            <span key={index}>
              <i style={colorOf(one)} />
              <bdi>{one.name}</bdi>
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
