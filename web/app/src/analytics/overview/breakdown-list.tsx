import type { ReactNode } from 'react';
import { dimensionLabel, valueLabel } from '../shared/dimensions.js';
import { Figure } from '../shared/figure.js';
import { formatMoney } from '../shared/formats.js';
import { Notes } from '../shared/marks.js';
import { type Metric, METRIC_LABELS, type Row } from '../shared/metrics.js';
import { RankedList } from '../shared/ranked-list.js';
import type { Question, Report } from '../shared/report-source.js';
import type { View } from './breakdowns.js';
import { isGoal, useFilters } from './filters.js';
import { isExact } from './overview-context.js';
import classes from './overview.module.css';
import { amountIn, currenciesOf, OtherCurrencies } from './revenue.js';

const SHORT_LABELS: Partial<Record<Metric, string>> = {
  pageviews: 'Views',
  bounceRate: 'Bounce',
  conversionRate: 'Conv.',
};

/** Under a feature or event nobody bounces, and what matters is who converts. */
export function useQuestionOf({ dimension, metrics, namedOnly }: View): Question {
  const [filters] = useFilters();
  const converts = filters.some(({ field }) => isGoal(field)) && !isGoal(dimension) && metrics[0] === 'visitors';
  return {
    metrics: converts ? ['visitors', 'conversionRate'] : metrics,
    groupBy: [dimension],
    filters: namedOnly ? [{ field: dimension, op: 'notEquals', value: null }] : [],
  };
}

interface Table {
  rows: Row[];
  columns: string[];
  sizeOf: (row: Row) => number;
  figuresOf: (row: Row) => ReactNode[];
}

function metricsTable({ rows, upperBounds, question: { metrics } }: Report): Table {
  return {
    rows,
    columns: metrics.map((metric) => SHORT_LABELS[metric] ?? METRIC_LABELS[metric]),
    sizeOf: (row) => Number(row[metrics[0] as Metric]),
    figuresOf: (row) =>
      metrics.map((metric) => (
        <Figure key={metric} metric={metric} row={row} exact={isExact({ upperBounds }, metric)} />
      )),
  };
}

function revenueTable({ rows }: Report): Table {
  const [currency = '', ...others] = currenciesOf(rows);
  const sizeOf = (row: Row): number => Number(amountIn(currency, row));
  return {
    rows: rows.filter((row) => currenciesOf([row]).length > 0).sort((one, other) => sizeOf(other) - sizeOf(one)),
    columns: others.length > 0 ? [currency, 'Others'] : ['Revenue'],
    sizeOf,
    figuresOf: (row) => [
      formatMoney(amountIn(currency, row), currency),
      ...(others.length > 0 ? [<OtherCurrencies key="others" row={row} besides={currency} />] : []),
    ],
  };
}

interface Props {
  report: Report;
  empty?: string;
  /** Shows only the rows whose label contains this. */
  search?: string;
  onFiltered?: () => void;
}

/** A report by one dimension. Selecting a row filters the whole overview by it. */
export function BreakdownList({
  report,
  empty = 'Nothing in this period.',
  search = '',
  onFiltered,
}: Props): ReactNode {
  const [filters, setFilters] = useFilters();
  const [field] = report.question.groupBy as [string];
  const table = report.question.metrics[0] === 'revenue' ? revenueTable(report) : metricsTable(report);
  const rows = table.rows
    .map((row) => {
      const value = row[field] as string | null;
      return {
        key: JSON.stringify(value),
        label: valueLabel(field, value, report.ruleNames),
        size: table.sizeOf(row),
        figures: table.figuresOf(row),
        onSelect() {
          setFilters([...filters.filter((filter) => filter.field !== field), { field, op: 'equals', value }]);
          onFiltered?.();
        },
      };
    })
    .filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()));
  const isNarrowed = filters.length > 0 || search !== '';
  return (
    <>
      {rows.length === 0 ? (
        <p className={classes.nothing}>{isNarrowed ? 'Nothing matches.' : empty}</p>
      ) : (
        <RankedList heading={dimensionLabel(field)} columns={table.columns} rows={rows} action="Filter by" />
      )}
      <Notes notes={report.notes} />
    </>
  );
}
