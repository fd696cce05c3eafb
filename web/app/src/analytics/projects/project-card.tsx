import { Skeleton } from '@mantine/core';
import { useInViewport } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Project } from '../../shell/project.js';
import { Loaded, LoadingState } from '../../ui/states.js';
import { Change } from '../shared/change.js';
import { dayIn, daysOf } from '../shared/days.js';
import type { TimeUnit } from '../shared/formats.js';
import { formatMetric, type Metric, METRIC_LABELS } from '../shared/metrics.js';
import { areaPath, linePath, type Point } from '../shared/plot-geometry.js';
import { useRange } from '../shared/range.js';
import { projectSource, type Question, type Report, reportQuery } from '../shared/report-source.js';
import { isBeforeCounting, unitsFor, untilNow } from '../shared/series.js';
import classes from './projects.module.css';

const DETAILS: Metric[] = ['pageviews', 'bounceRate', 'visitSeconds'];

export function ProjectCard({ project }: { project: Project }): ReactNode {
  const [range] = useRange();
  // With hundreds of projects, only those on screen are asked about.
  const { ref, inViewport } = useInViewport();
  const ask = (question: Question): ReturnType<typeof reportQuery> => ({
    ...reportQuery(projectSource(project), { ...range, ...question }),
    placeholderData: keepPreviousData,
    enabled: inViewport,
  });
  const totals = useQuery(ask({ metrics: ['visitors', ...DETAILS], compare: true }));
  const series = useQuery(ask({ metrics: ['visitors'], groupBy: [unitsFor(daysOf(range, project.timezone))[0]] }));

  return (
    <li ref={ref} className={classes.card}>
      <h2>
        <Link to="/projects/$projectId" params={{ projectId: project.id }}>
          {project.name}
        </Link>
      </h2>
      <p className={classes.domains}>{project.domains.join(', ')}</p>
      <Loaded query={totals} loading={<LoadingState rows={3} height={48} />}>
        {({ rows: [now], previous }) => (
          <>
            <p className={classes.visitors}>
              <b>{formatMetric('visitors', now?.visitors)}</b> {now?.visitors === 1 ? 'visitor' : 'visitors'}{' '}
              <Change now={Number(now?.visitors)} before={Number(previous?.rows[0]?.visitors)} />
            </p>
            {series.data ? (
              <Sparkline report={series.data} timezone={project.timezone} />
            ) : (
              <Skeleton height={64} my="xs" opacity={0.4} />
            )}
            <dl>
              {DETAILS.map((metric) => (
                <div key={metric}>
                  <dt>{METRIC_LABELS[metric]}</dt>
                  <dd>{formatMetric(metric, now?.[metric])}</dd>
                </div>
              ))}
            </dl>
          </>
        )}
      </Loaded>
    </li>
  );
}

function Sparkline({ report, timezone }: { report: Report; timezone: string }): ReactNode {
  const [unit] = report.question.groupBy as [TimeUnit];
  const rows = untilNow(report.rows, 'visitors');
  const values = rows.map(({ visitors }) => Number(visitors));
  const top = Math.max(1, ...values);
  const points = values
    .map((value, index): Point => [index / Math.max(1, values.length - 1), 1 - value / top])
    .filter((_, index) => !isBeforeCounting(rows[index]?.[unit] as string, unit, report.firstDay, timezone));
  const isDashed = report.to === dayIn(timezone) && points.length > 1;
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" className={classes.sparkline} aria-hidden>
      {points.length > 0 && (
        <>
          <path d={areaPath(points, 1)} stroke="none" />
          <path d={linePath(isDashed ? points.slice(0, -1) : points)} fill="none" />
          {isDashed && <path d={linePath(points.slice(-2))} fill="none" strokeDasharray="2 5" />}
        </>
      )}
    </svg>
  );
}
