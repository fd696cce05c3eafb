import { ARRIVAL_ATTRIBUTES } from '../../day-close/traffic/columns.js';
import type { Column, Scope } from '../../stats/totals/breakdowns.js';
import type { Measure } from '../../stats/totals/measures.js';
import type { Table } from '../files/table.js';

/** One of the files of Plausible's export, and the totals that are made of it. */
export interface Report {
  name: string;
  /** A file is of the first report that it has one of these columns of. */
  toldBy: string[];
  scope: Scope;
  /** Each is summed up as a breakdown of ours. */
  breakdowns: Column[][];
  /** Our measures, by the file's columns. */
  measures: Record<string, Measure>;
}

const ARRIVAL: Column[] = [...ARRIVAL_ATTRIBUTES];
const OF_PAGES = { visitors: 'visitors', visits: 'visits', pageviews: 'pageviews' } as const;
const OF_VISITS = { ...OF_PAGES, bounces: 'bounces', visit_duration: 'millis' } as const;

function report(name: string, toldBy: string[], breakdowns: Column[][], measures: Report['measures']): Report {
  return { name, toldBy, scope: name === 'custom_events' ? 'custom' : 'all', breakdowns, measures };
}

const REPORTS = [
  report('custom_events', ['name'], [['event']], { visitors: 'visitors', events: 'events' }),
  report('entry_pages', ['entry_page'], [['entry_path']], { ...OF_VISITS, entrances: 'visits' }),
  report('exit_pages', ['exit_page'], [['exit_path']], { ...OF_VISITS, exits: 'visits' }),
  report('pages', ['page'], [['path'], ['host'], ['host', 'path']], OF_PAGES),
  report('sources', ARRIVAL, [...ARRIVAL.map((column) => [column]), ARRIVAL], OF_VISITS),
  report('locations', ['country', 'region', 'city'], [['country']], OF_VISITS),
  report('devices', ['device'], [['device']], OF_VISITS),
  report('browsers', ['browser'], [['browser']], OF_VISITS),
  report('operating_systems', ['operating_system'], [['os']], OF_VISITS),
  report('visitors', ['date'], [[]], OF_VISITS),
];

/** The file's columns that ours are made of, where the names differ. */
const MADE_OF: Partial<Record<Column, string[]>> = {
  host: ['hostname'],
  path: ['page'],
  entry_path: ['entry_page'],
  exit_path: ['exit_page'],
  source: ['source', 'referrer'],
  channel: ['source', 'referrer'],
  os: ['operating_system'],
  event: ['name'],
};

/** The table's report, with only what the table has the columns for. */
export function reportOf(table: Table): Report {
  const whole = REPORTS.find(({ toldBy }) => toldBy.some((column) => table.has(column))) as Report;
  const isThere = (column: Column): boolean => (MADE_OF[column] ?? [column]).some((one) => table.has(one));
  const narrowed = whole.breakdowns
    .map((columns) => (columns === ARRIVAL ? columns.filter(isThere) : columns))
    .filter((columns) => columns.every(isThere));
  return {
    ...whole,
    breakdowns: [...new Map(narrowed.map((columns) => [columns.join(), columns])).values()],
    measures: Object.fromEntries(Object.entries(whole.measures).filter(([column]) => table.has(column))),
  };
}
