import type { Day } from '../../day-close/calendar.js';
import { PAGE, VISIT_ATTRIBUTES } from '../../day-close/traffic/columns.js';
import { siteCalled } from '../../ingest/enrichment/known-sites.js';
import { cleanEvent } from '../../ingest/steps/clean-event.js';
import { scrub } from '../../ingest/steps/scrubber.js';
import { type ScrubbedUrl, scrubUrl } from '../../scrubbing/urls.js';
import { counted } from '../../setup-runs/words.js';
import type { Column } from '../../stats/totals/breakdowns.js';
import type { Measure } from '../../stats/totals/measures.js';
import { addressOf, MOST_PAGES, referrerUrl, withCampaign } from '../addresses.js';
import type { CsvRow } from '../files/csv.js';
import type { Table } from '../files/table.js';
import type { ImportTotalsDto } from '../import.dto.js';
import type { ExportReader, ExportSummary, ImportScope } from '../importer.js';
import { Memory } from '../memory.js';
import { browserNamed, countryNamed, deviceNamed, systemNamed } from '../names.js';
import { cellsText, type StagedRow, typed } from './row-batch.js';
import { type Report, reportOf } from './reports.js';

type Keys = Partial<Record<Column, string | null>>;
type Figures = Partial<Record<Measure, number>>;

/** The cells of a line, by the columns of `staged_total`. */
export const LINE_TYPES = {
  ...typed('date', ['day']),
  ...typed('int', ['visitors', 'visits', 'bounces', 'pageviews', 'events']),
  ...typed('int8', ['millis']),
  ...typed('text', ['report', ...PAGE, 'event', ...VISIT_ATTRIBUTES.filter((attribute) => attribute !== 'language')]),
};
const COLUMNS = Object.keys(LINE_TYPES);

const MOST_SECONDS = 1e12;
/** Plausible's own measurements, which its export lists among the custom events. */
const INTERNAL_EVENTS = new Set(['engagement', 'pageleave', 'pageview']);
const DIRECT = /^(direct( \/ none)?|\(direct\)|\(none\)|\(not set\))$/i;

/** Gives the rows of Plausible's daily totals the names that live events have. */
export class PlausibleReader implements ExportReader<StagedRow> {
  /** Its own memory: years of addresses would push those of live events out of theirs. */
  private readonly pages = new Memory<ScrubbedUrl | null>(MOST_PAGES);
  private readonly reports: Map<Table, Report>;
  private readonly totals: ImportTotalsDto;
  /** By report and day. */
  private readonly suppliers = new Map<string, Table>();
  private excluded = 0;

  constructor(
    private readonly scope: ImportScope,
    tables: Table[],
  ) {
    this.reports = new Map(tables.map((table) => [table, reportOf(table)]));
    const zeroIfIn = (name: string, column: string): number | null =>
      [...this.reports.values()].some((report) => report.name === name && column in report.measures) ? 0 : null;
    this.totals = {
      visitors: zeroIfIn('visitors', 'visitors'),
      pageviews: zeroIfIn('visitors', 'pageviews'),
      events: zeroIfIn('custom_events', 'events'),
    };
  }

  read(table: Table, row: CsvRow): StagedRow | undefined {
    const report = this.reports.get(table) as Report;
    const day = table.day(row);
    this.refuseRepeatedDay(table, row, report, day);
    const figures: Figures = {};
    for (const [column, measure] of Object.entries(report.measures)) {
      figures[measure] =
        measure === 'millis' ? 1000 * table.count(row, column, MOST_SECONDS) : table.count(row, column);
    }
    const keys = this.keysOf(table, row, report);
    if (!keys || !this.scope.takes(day)) return undefined;

    if (report.name === 'visitors') this.addUp(figures, 'visitors', 'pageviews');
    if (report.name === 'custom_events') this.addUp(figures, 'events');
    const cells: Record<string, unknown> = { day, report: report.name, ...keys, ...figures };
    return { day, line: cellsText(COLUMNS.map((column) => cells[column])) };
  }

  finish(): ExportSummary {
    const notes = [
      this.totals.visitors === null &&
        "The file imported_visitors is missing, so these days have no totals. Import all of the export's files at once.",
      this.excluded > 0 &&
        `Left out: ${counted(this.excluded, 'row')} of paths that the project excludes. The days' totals include them.`,
    ];
    return { totals: this.totals, notes: notes.filter((note) => note !== false) };
  }

  private addUp(figures: Figures, ...measures: (keyof ImportTotalsDto)[]): void {
    for (const measure of measures) {
      if (figures[measure] !== undefined) this.totals[measure] = (this.totals[measure] ?? 0) + figures[measure];
    }
  }

  private refuseRepeatedDay(table: Table, row: CsvRow, { name }: Report, day: Day): void {
    const supplier = this.suppliers.get(name + day);
    if (!supplier) this.suppliers.set(name + day, table);
    else if (supplier !== table || name === 'visitors') {
      throw table.badCell(row, 'date', `is already in ${supplier.file.name}, and would count twice`);
    }
  }

  private keysOf(table: Table, row: CsvRow, { name }: Report): Keys | undefined {
    const text = (column: string): string => table.text(row, column);
    const onPage = (column: string, keys: (page: ScrubbedUrl) => Keys): Keys | undefined => {
      const { site } = this.scope;
      const page = this.pageAt(text('hostname'), text(column));
      if (!page) throw table.badCell(row, 'hostname', 'is not a host');
      return site.patternExcluding(page.path) ? void this.excluded++ : keys(page);
    };
    switch (name) {
      case 'pages':
        return onPage('page', ({ host, path }) => ({ host, path }));
      // A visit without a page view has neither.
      case 'entry_pages':
        return text('entry_page') ? onPage('entry_page', ({ path }) => ({ entry_path: path })) : {};
      case 'exit_pages':
        return text('exit_page') ? onPage('exit_page', ({ path }) => ({ exit_path: path })) : {};
      case 'sources':
        return this.arrivalOf(table, row);
      case 'locations':
        return { country: countryNamed(text('country')) };
      case 'devices':
        return { device: deviceNamed(text('device')) };
      case 'browsers':
        return { browser: browserNamed(text('browser')) };
      case 'operating_systems':
        return { os: systemNamed(text('operating_system')) };
      case 'custom_events': {
        const event = scrub.label(table.nameIn(row, 'name'), this.scope.site.scrubOptions);
        if (!event) throw table.badCell(row, 'name', 'is not the name of an event');
        return INTERNAL_EVENTS.has(event) ? undefined : { event };
      }
      default:
        return {};
    }
  }

  /** Nothing if the host is not one. */
  private pageAt(host: string, path: string, query?: string): ScrubbedUrl | null {
    const { site } = this.scope;
    const address = addressOf(site, host, path, query);
    return this.pages.recall(address, () => scrubUrl(address, site.scrubOptions));
  }

  private arrivalOf(table: Table, row: CsvRow): Keys {
    const { site } = this.scope;
    const given = (column: string): string => table.copyOf(row, column).replace(DIRECT, '');
    const page = this.pageAt('', '/', withCampaign(table, row)) as ScrubbedUrl;
    const { arrival = {} } = cleanEvent({ type: 'pageview', referrer: referrerUrl(given('referrer')) }, page, site);

    // With `?ref=`, and in history that Plausible itself imported, its own name for the source is all there is.
    const label = !arrival.source && !given('referrer') && scrub.label(given('source'), site.scrubOptions);
    const known = label ? siteCalled(label.toLowerCase()) : undefined;
    return {
      ...arrival,
      source: label ? (known?.name ?? label) : arrival.source,
      channel:
        label && /^(direct|referral)$/.test(arrival.channel ?? '') ? (known?.channel ?? 'referral') : arrival.channel,
    };
  }
}
