import type { CsvExport } from '../platform/csv/csv.decorator.js';
import { notesOf, notesOfPage, stack, type Table } from '../platform/csv/table.js';
import { tidyText } from '../platform/http/fields.js';
import { MOST_ROWS, type PeriodDto, type QueryResultDto, type Row } from './query/query.dto.js';
import type { Question } from './query/question.js';
import type { ClickedElementsDto, CustomEventsDto, OverviewDto, RealtimeDto } from './reports/reports.dto.js';

const LONGEST_LIST = 500;

interface ListInput {
  limit: number | string;
  cursor?: string;
}

export function queryTable(result: QueryResultDto, { metrics, groupBy = [] }: Question): Table {
  const { previous, ruleNames = {} } = result;
  const dimensions = groupBy.map(tidyText).flatMap((one) => (one === 'rule' ? [one, 'ruleName'] : one));
  const tableOf = (period: PeriodDto, leading: string[] = []): Table => ({
    columns: [...new Set([...leading, ...dimensions, ...metrics])],
    rows: period.rows.map((row) => ({
      ...row,
      from: period.from,
      to: period.to,
      ruleName: ruleNames[row.rule as string],
    })),
    notes: notesOf(period, period.truncated && period.rows.length),
  });
  if (!previous) return tableOf(result);

  const before = tableOf(previous, ['from', 'to']);
  if (previous.lastHour) before.notes.push(`Counted through the hour from ${previous.lastHour}, as today is not over.`);
  return stack('period', [
    ['current', tableOf(result, ['from', 'to'])],
    ['previous', before],
  ]);
}

const whole = (rows: object[]): Table => ({ columns: Object.keys(rows[0] ?? {}), rows, notes: [] });

/** These lists do not say whether they were cut, so a full one may have been. */
const top = (rows: Row[], { limit }: ListInput): Table => ({
  ...whole(rows),
  notes: rows.length >= Number(limit) ? [`May be incomplete: these are the largest ${rows.length}.`] : [],
});

export const QUERY_CSV: CsvExport<QueryResultDto, Question> = { name: 'report', limit: MOST_ROWS, table: queryTable };

export const OVERVIEW_CSV: CsvExport<OverviewDto, ListInput> = {
  name: 'overview',
  limit: LONGEST_LIST,
  table: (overview, input) =>
    stack(
      'section',
      [
        ['totals', whole([overview.totals])],
        ['previous', whole(overview.previous ? [overview.previous] : [])],
        ['series', whole(overview.series)],
        ...(['pages', 'sources', 'countries', 'devices', 'events'] as const).map((list): [string, Table] => [
          list,
          top(overview[list], input),
        ]),
      ],
      [...notesOf(overview), ...overview.warnings],
    ),
};

export const REALTIME_CSV: CsvExport<RealtimeDto, ListInput> = {
  name: 'realtime',
  limit: LONGEST_LIST,
  table: ({ minutes, pages, sources, countries, notes, ...totals }, input) =>
    stack(
      'section',
      [
        ['totals', whole([totals])],
        ['minutes', whole(minutes)],
        ['pages', top(pages, input)],
        ['sources', top(sources, input)],
        ['countries', top(countries, input)],
      ],
      notes,
    ),
};

export const CLICKED_ELEMENTS_CSV: CsvExport<ClickedElementsDto, ListInput> = {
  name: 'clicked-elements',
  limit: LONGEST_LIST,
  table: (page, { cursor }) => ({
    columns: [
      'tag',
      'text',
      'elementId',
      'href',
      'area',
      'track',
      'clicks',
      'visitors',
      'pageCount',
      'topPath',
      'rules',
    ],
    rows: page.items.map(({ element, paths, rules, ...counts }) => ({
      ...element,
      ...counts,
      topPath: paths[0],
      rules: rules.map(({ name }) => name).join(', '),
    })),
    notes: notesOfPage(page, cursor),
  }),
};

export const EVENTS_CSV: CsvExport<CustomEventsDto, ListInput> = {
  name: 'events',
  limit: LONGEST_LIST,
  table: (page, { cursor }) => ({
    columns: ['name', 'events', 'visitors', 'revenue', 'properties'],
    rows: page.items.map((event) => ({ ...event, properties: event.properties.map(({ key }) => key).join(', ') })),
    notes: notesOfPage(page, cursor),
  }),
};
