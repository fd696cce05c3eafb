import { hash, randomBytes } from 'node:crypto';
import { type Day, wallClock } from '../../day-close/calendar.js';
import { eventRow } from '../../day-close/event-rows.js';
import type { EventBatch } from '../../day-close/open-event.js';
import { languageOf } from '../../ingest/enrichment/language.js';
import { cleanEvent } from '../../ingest/steps/clean-event.js';
import { counted } from '../../setup-runs/words.js';
import { pageAt, referrerUrl, withCampaign } from '../addresses.js';
import type { CsvRow } from '../files/csv.js';
import type { Table } from '../files/table.js';
import { ImportError } from '../import-error.js';
import type { ExportReader, ImportScope } from '../importer.js';
import { browserNamed, countryNamed, deviceNamed, systemNamed } from '../names.js';
import { DistinctCount } from './distinct-count.js';

export type StagedEvent = ReturnType<typeof eventRow>;

const DAY_MS = 86_400_000;
const PAGEVIEW = 1;
const CUSTOM = 2;
const HOSTS_NAMED = 5;
export const TRAITS = ['country', 'device', 'browser', 'os', 'language'] as const;

/** Turns the rows of Umami's `website_event` into the rows that live events become. */
export class UmamiReader implements ExportReader<StagedEvent> {
  /** Never stored, so nothing in the database leads back to Umami's ids. */
  private readonly salt = randomBytes(16).toString('hex');
  private readonly visitors = new DistinctCount();
  private readonly counts = { pageview: 0, custom: 0, otherType: 0, otherHost: 0, excluded: 0 };
  private readonly otherHosts = new Set<string>();
  private readonly days = new Map<number, Day>();
  private websiteId: string | undefined;
  private sawOwnHost = false;

  constructor(
    private readonly scope: ImportScope,
    private readonly table: Table,
  ) {}

  read(table: Table, row: CsvRow): StagedEvent | undefined {
    const { site } = this.scope;
    const at = table.instant(row);
    const name = table.copyOf(row, 'event_name');
    const type = table.has('event_type') ? table.count(row, 'event_type') : name ? CUSTOM : PAGEVIEW;
    if (type !== PAGEVIEW && type !== CUSTOM) return void this.counts.otherType++;

    const host = table.text(row, 'hostname');
    if (!host) this.refuseSecondWebsite(row);
    const query = withCampaign(table, row, table.text(row, 'url_query'));
    const page = pageAt(site, host, table.text(row, 'url_path'), query);
    if (!page || !site.hasHost(page.host)) {
      if (page && this.otherHosts.size < HOSTS_NAMED) this.otherHosts.add(page.host);
      return void this.counts.otherHost++;
    }
    this.sawOwnHost = true;
    if (site.patternExcluding(page.path)) return void this.counts.excluded++;

    const referrer = referrerUrl(table.text(row, 'referrer_domain'));
    const event = cleanEvent(type === CUSTOM ? { type: 'custom', name } : { type: 'pageview', referrer }, page, site);
    if (type === CUSTOM && !event.name) throw table.badCell(row, 'event_name', 'is not the name of an event');
    const day = this.dayOf(at);
    if (!this.scope.takes(day)) return undefined;

    this.counts[type === CUSTOM ? 'custom' : 'pageview']++;
    const traits = this.traitsOf(row);
    return eventRow(event, { project: site.settings, traits }, day, at, this.visitorOf(row, day, traits));
  }

  finish(): ReturnType<ExportReader<StagedEvent>['finish']> {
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

  private dayOf(at: number): Day {
    const number = Math.floor(wallClock(at, this.scope.site.settings.timezone) / DAY_MS);
    if (!this.days.has(number)) this.days.set(number, new Date(number * DAY_MS).toISOString().slice(0, 10));
    return this.days.get(number) as Day;
  }

  private traitsOf(row: CsvRow): EventBatch['traits'] {
    const { table } = this;
    return {
      country: countryNamed(table.text(row, 'country')),
      device: deviceNamed(table.text(row, 'device')),
      browser: browserNamed(table.text(row, 'browser')),
      os: systemNamed(table.text(row, 'os')),
      language: languageOf(table.text(row, 'language')),
    };
  }

  /** As with live events, a visitor lasts a day and has one device. 52 bits are what a number holds exactly. */
  private visitorOf(row: CsvRow, day: Day, { country, device, browser, os }: EventBatch['traits']): string {
    const session = this.table.text(row, 'session_id');
    if (!session) throw this.table.badCell(row, 'session_id', "is not a visitor's id");
    const digest = hash('sha256', `${this.salt} ${day} ${session} ${country} ${device} ${browser} ${os}`);
    const visitor = parseInt(digest.slice(0, 13), 16);
    this.visitors.add(visitor);
    return String(visitor);
  }
}
