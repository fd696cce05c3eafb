import { hash, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Day, localDay, startOfHour } from '../../day-close/calendar.js';
import { facetText } from '../../day-close/traffic/columns.js';
import { languageOf } from '../../ingest/enrichment/language.js';
import { cleanEvent } from '../../ingest/steps/clean-event.js';
import { counted } from '../../setup-runs/words.js';
import { CAMPAIGN_COLUMNS, Pages, referrerUrl, withCampaign } from '../addresses.js';
import type { CsvRow } from '../files/csv.js';
import type { Table } from '../files/table.js';
import { ImportError } from '../import-error.js';
import type { ExportReader, ExportSummary, ImportScope } from '../importer.js';
import { browserNamed, countryNamed, deviceNamed, systemNamed } from '../names.js';
import { DistinctCount } from './distinct-count.js';
import type { ReadEvent } from './event-batch.js';

export const TRAITS = ['country', 'device', 'browser', 'os', 'language'] as const;
const OF_ACTION = [
  'event_type',
  'event_name',
  'hostname',
  'url_path',
  'url_query',
  'referrer_domain',
  ...CAMPAIGN_COLUMNS,
];
export const UMAMI_COLUMNS = ['website_id', 'session_id', 'created_at', ...OF_ACTION, ...TRAITS];

// Every offset in use, and every change of one, falls on a quarter of an hour.
const QUARTER_HOUR_MS = 900_000;
const PAGEVIEW = 1;
const CUSTOM = 2;
const HOSTS_NAMED = 5;

type LocalTime = Pick<ReadEvent, 'day' | 'time'>;
type Traits = { ofDevice: string; text: string };
type Action = Pick<ReadEvent, 'what'> & { kind: 'pageview' | 'custom' };
type LeftOut = 'otherType' | 'otherHost' | 'excluded';

/** Turns the rows of Umami's `website_event` into the rows that live events become. */
export class UmamiReader implements ExportReader<ReadEvent> {
  /** Never stored, so nothing in the database leads back to Umami's ids. */
  private readonly salt = randomBytes(16).toString('hex');
  private readonly visitors = new DistinctCount();
  private readonly counts = { pageview: 0, custom: 0, otherType: 0, otherHost: 0, excluded: 0 };
  private readonly otherHosts = new Set<string>();
  private readonly localTimes = new LRUCache<number, LocalTime>({ max: 100_000 });
  private readonly pages: Pages;
  private readonly actionOf: (row: CsvRow) => Action | LeftOut;
  private readonly visitorOf: (row: CsvRow, day: Day) => ReadEvent['who'];
  private readonly traitsOf: (row: CsvRow) => Traits;
  private websiteId: string | undefined;
  private sawOwnHost = false;

  constructor(
    private readonly scope: ImportScope,
    private readonly table: Table,
  ) {
    this.pages = new Pages(scope.site);
    this.actionOf = table.remembering(OF_ACTION, 8000, (row) => this.readAction(row));
    this.visitorOf = table.remembering(['session_id', ...TRAITS], 2000, (row, day) => this.readVisitor(row, day));
    this.traitsOf = table.remembering(TRAITS, 10_000, (row) => this.readTraits(row));
  }

  read(table: Table, row: CsvRow): ReadEvent | undefined {
    const at = table.instant(row);
    if (!table.text(row, 'hostname')) this.refuseSecondWebsite(row);
    const action = this.actionOf(row);
    if (typeof action === 'string') return void this.counts[action]++;
    const { day, time } = this.localTimeOf(at);
    if (!this.scope.takes(day)) return undefined;

    this.counts[action.kind]++;
    return { day, at, time, who: this.visitorOf(row, day), what: action.what };
  }

  finish(): ExportSummary {
    const { pageview, custom, otherType, otherHost, excluded } = this.counts;
    const hosts = `hosts that are not among the project's domains (${[...this.otherHosts].join(', ')})`;
    if (otherHost > 0 && !this.sawOwnHost) {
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

  private readAction(row: CsvRow): Action | LeftOut {
    const { table } = this;
    const { site } = this.scope;
    const name = table.copyOf(row, 'event_name');
    const type = table.has('event_type') ? table.count(row, 'event_type') : name ? CUSTOM : PAGEVIEW;
    if (type !== PAGEVIEW && type !== CUSTOM) return 'otherType';

    const query = withCampaign(table, row, table.text(row, 'url_query'));
    const page = this.pages.at(table.text(row, 'hostname'), table.text(row, 'url_path'), query);
    if (!page || !site.hasHost(page.host)) {
      if (page && this.otherHosts.size < HOSTS_NAMED) this.otherHosts.add(page.host);
      return 'otherHost';
    }
    this.sawOwnHost = true;
    if (site.patternExcluding(page.path)) return 'excluded';

    const referrer = referrerUrl(table.text(row, 'referrer_domain'));
    const sent = type === CUSTOM ? ({ type: 'custom', name } as const) : ({ type: 'pageview', referrer } as const);
    const { name: event, arrival } = cleanEvent(sent, page, site);
    if (type === CUSTOM && !event) throw table.badCell(row, 'event_name', 'is not the name of an event');
    const { source, channel, referrer: from, utmSource, utmMedium, utmCampaign, utmContent, utmTerm } = arrival ?? {};
    const campaign = {
      utm_source: utmSource,
      utm_medium: utmMedium,
      utm_campaign: utmCampaign,
      utm_content: utmContent,
      utm_term: utmTerm,
    };
    const what = {
      page: facetText('page', page),
      action: facetText('action', { type: sent.type, event }),
      arrival: facetText('arrival', { source, channel, referrer: from, ...campaign }),
    };
    return { kind: sent.type, what };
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
    const digest = hash('sha256', `${this.salt}${day}${session} ${traits.ofDevice}`);
    const visitor = parseInt(digest.slice(0, 13), 16);
    this.visitors.add(visitor);
    return { visitor: String(visitor), traits: traits.text };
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
