import type { ReactNode } from 'react';
import { dimensionLabel, valueLabel } from '../shared/dimensions.js';
import { Figure } from '../shared/figure.js';
import { byAmount } from '../shared/formats.js';
import { Notes } from '../shared/marks.js';
import { type Metric, METRIC_LABELS, type Row } from '../shared/metrics.js';
import { RankedList } from '../shared/ranked-list.js';
import type { Question, Report } from '../shared/report-source.js';
import type { View } from './breakdowns.js';
import { useFilters } from './filters.js';
import classes from './overview.module.css';

const SHORT_LABELS: Partial<Record<Metric, string>> = {
  pageviews: 'Views',
  bounceRate: 'Bounce',
  conversionRate: 'Conv.',
};

export const questionOf = ({ dimension, metrics, namedOnly }: View): Question => ({
  metrics,
  groupBy: [dimension],
  filters: namedOnly ? [{ field: dimension, op: 'notEquals', value: null }] : [],
});

const sizeOf = (value: Row[string]): number =>
  Number(typeof value === 'object' && value ? (byAmount(value)[0]?.[1] ?? 0) : value);

interface Props {
  report: Report;
  empty?: string;
  /** Shows only the rows whose label contains this. */
  search?: string;
  onFiltered?: () => void;
}

/** A report by one dimension. Selecting a row filters the whole overview by it. */
export function BreakdownList({ report, empty, search = '', onFiltered }: Props): ReactNode {
  const [filters, setFilters] = useFilters();
  const [field] = report.question.groupBy as [string];
  const metrics = report.question.metrics as [Metric, ...Metric[]];
  const rows = report.rows
    .map((row) => {
      const value = row[field] as string | null;
      return {
        key: JSON.stringify(value),
        label: valueLabel(field, value, report.ruleNames),
        size: sizeOf(row[metrics[0]]),
        figures: metrics.map((metric) => <Figure key={metric} metric={metric} row={row} exact={report.exact} />),
        onSelect() {
          setFilters([...filters.filter((filter) => filter.field !== field), { field, op: 'equals', value }]);
          onFiltered?.();
        },
      };
    })
    .filter(({ label, size }) => (size !== 0 || metrics[0] !== 'revenue') && containsText(label, search));
  return (
    <>
      {rows.length === 0 ? (
        <p className={classes.nothing}>{empty ?? 'Nothing in this period.'}</p>
      ) : (
        <RankedList
          heading={dimensionLabel(field)}
          columns={metrics.map((metric) => SHORT_LABELS[metric] ?? METRIC_LABELS[metric])}
          rows={rows}
          action="Filter by"
        />
      )}
      <Notes notes={report.notes} />
    </>
  );
}

const containsText = (text: string, part: string): boolean => text.toLowerCase().includes(part.trim().toLowerCase());
