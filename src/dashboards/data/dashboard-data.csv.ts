import { problemsTable } from '../../click-problems/click-problems.csv.js';
import { funnelTable } from '../../funnels/reports/funnel-report.csv.js';
import { journeysTable } from '../../journeys/journeys.csv.js';
import type { CsvExport } from '../../platform/csv/csv.decorator.js';
import { stack, type Table } from '../../platform/csv/table.js';
import { type Metric, METRICS } from '../../stats/query/question.js';
import { queryTable } from '../../stats/stats.csv.js';
import type { DashboardDataDto, WidgetDataDto } from './dashboard-data.dto.js';

const isMetric = (field: string): field is Metric => METRICS.includes(field as Metric);

function widgetTable({ stats, funnel, journeys, clickProblems, error }: WidgetDataDto): Table {
  if (stats) {
    const fields = Object.keys(stats.rows[0] ?? {});
    return queryTable(stats, { metrics: fields.filter(isMetric), groupBy: fields.filter((field) => !isMetric(field)) });
  }
  if (funnel) return funnelTable(funnel);
  if (journeys) return journeysTable(journeys);
  if (clickProblems) return problemsTable(clickProblems);
  return { columns: [], rows: [], notes: [`No answer: ${error?.detail}`] };
}

export const DASHBOARD_CSV: CsvExport<DashboardDataDto, { cursor?: string }> = {
  name: 'dashboard',
  table: ({ widgets, nextCursor }, { cursor }) =>
    stack(
      'widget',
      widgets.map((widget) => [widget.title, widgetTable(widget)]),
      (cursor ?? nextCursor) ? ['Incomplete: the dashboard has more widgets.'] : [],
    ),
};
