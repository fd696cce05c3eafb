import { hash, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Day, localDay, startOfHour } from '../../day-close/calendar.js';
import { facetText } from '../../day-close/traffic/columns.js';
import { languageOf } from '../../ingest/enrichment/language.js';
import { counted } from '../../setup-runs/words.js';
import type { CsvRow } from '../files/csv.js';
import type { Table } from '../files/table.js';
import { ImportError } from '../import-error.js';
import type { ExportReader, ExportSummary, ImportScope } from '../importer.js';
import { browserNamed, countryNamed, deviceNamed, systemNamed } from '../names.js';
import { DistinctCount } from './distinct-count.js';
import type { ReadEvent } from './event-batch.js';
import { ACTION_COLUMNS, RowActions } from './row-actions.js';

export const TRAITS = ['country', 'device', 'browser', 'os', 'language'] as const;
export const UMAMI_COLUMNS = ['website_id', 'session_id', 'created_at', ...ACTION_COLUMNS, ...TRAITS];

// Every offset in use, and every change of one, falls on a quarter of an hour.
const QUARTER_HOUR_MS = 900_000;

type LocalTime = Pick<ReadEvent, 'day' | 'time'>;
type Traits = { ofDevice: string; text: string };

/** Turns the rows of Umami's `website_event` into the rows that live events become. */
export class UmamiReader implements ExportReader<ReadEvent> {
  /** Never stored, so nothing in the database leads back to Umami's ids. */
  private readonly salt = randomBytes(16).toString('hex');
  private readonly visitors = new DistinctCount();
  private readonly counts = { pageview: 0, custom: 0, otherType: 0, otherHost: 0, excluded: 0 };
  private readonly localTimes = new LRUCache<number, LocalTime>({ max: 100_000 });
  private readonly actions: RowActions;
  private readonly visitorOf: (row: CsvRow, day: Day) => ReadEvent['who'];
  private readonly traitsOf: (row: CsvRow) => Traits;
  private websiteId: string | undefined;

  constructor(
    private readonly scope: ImportScope,
    private readonly table: Table,
  ) {
    this.actions = new RowActions(scope.site, table);
    this.visitorOf = table.remembering(['session_id', ...TRAITS], 2000, (row, day) => this.readVisitor(row, day));
    this.traitsOf = table.remembering(TRAITS, 10_000, (row) => this.readTraits(row));
  }

  read(table: Table, row: CsvRow): ReadEvent | undefined {
    const at = table.instant(row);
    if (!table.text(row, 'hostname')) this.refuseSecondWebsite(row);
    const what = this.actions.read(row);
    if (typeof what === 'string') return void this.counts[what]++;
    const { day, time } = this.localTimeOf(at);
    if (!this.scope.takes(day)) return undefined;

    this.counts[what.type]++;
    return { day, at, time, who: this.visitorOf(row, day), what };
  }

  finish(): ExportSummary {
    const { pageview, custom, otherType, otherHost, excluded } = this.counts;
    const hosts = `hosts that are not among the project's domains (${[...this.actions.otherHosts].join(', ')})`;
    if (otherHost > 0 && !this.actions.sawOwnHost) {
      throw new ImportError(`All events are from ${hosts}. Add the domain to the project, or choose another project.`);
    }
    const absent = TRAITS.filter((trait) => !this.table.has(trait));
    const notes = [
      otherHost > 0 && `Left out: ${counted(otherHost, 'event')} from ${hosts}.`,
      excluded > 0 && `Left out: ${counted(excluded, 'event')} on paths that the project excludes.`,
      otherType > 0 && `Left out: ${counted(otherType, 'row')} of Umami's links, pixels or performance figures.`,
      absent.length > 0 &&
        `The file has no ${absent.join(', ')}. To import them, join Umami's session table when you export.`,
    ];
    return {
      totals: { visitors: this.visitors.count(), pageviews: pageview, events: custom },
      notes: notes.filter((note) => note !== false),
    };
  }

  /** A dump of the table has every website of that Umami, and only a host tells which is the project's. */
  private refuseSecondWebsite(row: CsvRow): void {
    const websiteId = this.table.text(row, 'website_id').toLowerCase();
    if ((this.websiteId ??= websiteId) === websiteId) return;
    throw new ImportError(
      `${this.table.file.name}, line ${row.line}, column website_id: a second website, with no hostname to tell ` +
        "them apart. Export one website's events: WHERE website_id = '…'.",
    );
  }

  private localTimeOf(at: number): LocalTime {
    const quarter = Math.floor(at / QUARTER_HOUR_MS);
    let time = this.localTimes.get(quarter);
    if (!time) {
      const { timezone } = this.scope.site.settings;
      const day = localDay(at, timezone);
      const hour = String(Math.floor(startOfHour(at, timezone) / 60_000));
      time = { day, time: { hour: facetText('hour', { hour }) } };
      this.localTimes.set(quarter, time);
    }
    return time;
  }

  /** As with live events, a visitor lasts a day and has one device. 52 bits are what a number holds exactly. */
  private readVisitor(row: CsvRow, day: Day): ReadEvent['who'] {
    const session = this.table.text(row, 'session_id');
    if (!session) throw this.table.badCell(row, 'session_id', "is not a visitor's id");
    const traits = this.traitsOf(row);
    const visitor = hash('sha256', `${this.salt}${day}${session} ${traits.ofDevice}`).slice(0, 13);
    this.visitors.add(parseInt(visitor, 16));
    return { visitor, traits: traits.text };
  }

  private readTraits(row: CsvRow): Traits {
    const text = (column: string): string => this.table.text(row, column);
    const device = {
      country: countryNamed(text('country')),
      device: deviceNamed(text('device')),
      browser: browserNamed(text('browser')),
      os: systemNamed(text('os')),
    };
    const language = languageOf(text('language'));
    return { ofDevice: facetText('traits', device), text: facetText('traits', { ...device, language }) };
  }
}
