import { facetText } from '../../day-close/traffic/columns.js';
import { cleanEvent } from '../../ingest/steps/clean-event.js';
import type { Site } from '../../ingest/steps/site.js';
import { scrubUrl } from '../../scrubbing/urls.js';
import {
  addressOf,
  MOST_PAGES,
  CAMPAIGN_COLUMNS,
  hasTail,
  referrerUrl,
  withCampaign,
  withoutClickValues,
} from '../addresses.js';
import type { CsvRow } from '../files/csv.js';
import type { Table } from '../files/table.js';
import type { ReadEvent } from './event-batch.js';

const OF_PLACE = ['hostname', 'url_path'];
const OF_DEED = ['event_type', 'event_name', 'hostname', 'referrer_domain', ...CAMPAIGN_COLUMNS];
export const ACTION_COLUMNS = [...OF_PLACE, ...OF_DEED, 'url_query'];

const PAGEVIEW = 1;
const CUSTOM = 2;
const HOSTS_NAMED = 5;

type RowAction = ReadEvent['what'] & { type: 'pageview' | 'custom' };
type LeftOut = 'otherType' | 'otherHost' | 'excluded';

/** `text` is that of the page without a query. */
type Place = { host: string; path: string; text: string };
type Deed = Omit<RowAction, 'page'> & { query: string | null; isNameless: boolean };

/**
 * What happened in a row of Umami's, scrubbed and named as in a live event. One campaign or referrer leads to many pages,
 * so the place and the rest are remembered apart: each has most likely been seen before.
 */
export class RowActions {
  /** The first few that are not the project's. */
  readonly otherHosts = new Set<string>();
  sawOwnHost = false;
  private readonly placeOf: (row: CsvRow) => Place | LeftOut;
  private readonly deedOf: (row: CsvRow, query: string) => Deed | LeftOut;

  constructor(
    private readonly site: Site,
    private readonly table: Table,
  ) {
    this.placeOf = table.remembering(OF_PLACE, MOST_PAGES, (row) => this.readPlace(row));
    this.deedOf = table.remembering(OF_DEED, 8000, (row) => this.readDeed(row));
  }

  read(row: CsvRow): RowAction | LeftOut {
    const [path, query] = [this.table.text(row, 'url_path'), withoutClickValues(this.table.text(row, 'url_query'))];
    const deed = this.deedOf(row, hasTail(path) ? `${path}\r${query}` : query);
    if (typeof deed === 'string') return deed;
    const place = this.placeOf(row);
    if (typeof place === 'string') return place;
    if (deed.isNameless) throw this.table.badCell(row, 'event_name', 'is not the name of an event');

    const page = deed.query ? facetText('page', { ...place, query: deed.query }) : place.text;
    return { type: deed.type, page, action: deed.action, arrival: deed.arrival };
  }

  private readPlace(row: CsvRow): Place | LeftOut {
    const { table, site } = this;
    const page = scrubUrl(addressOf(site, table.text(row, 'hostname'), table.text(row, 'url_path')), site.scrubOptions);
    if (!page || !site.hasHost(page.host)) {
      if (page && this.otherHosts.size < HOSTS_NAMED) this.otherHosts.add(page.host);
      return 'otherHost';
    }
    this.sawOwnHost = true;
    const { host, path } = page;
    return site.patternExcluding(path) ? 'excluded' : { host, path, text: facetText('page', { host, path }) };
  }

  private readDeed(row: CsvRow): Deed | LeftOut {
    const { table, site } = this;
    const isNamed = table.text(row, 'event_name') !== '';
    const number = table.has('event_type') ? table.count(row, 'event_type') : isNamed ? CUSTOM : PAGEVIEW;
    if (number !== PAGEVIEW && number !== CUSTOM) return 'otherType';

    const [path, query] = [table.text(row, 'url_path'), withCampaign(table, row, table.text(row, 'url_query'))];
    const address = addressOf(site, table.text(row, 'hostname'), hasTail(path) ? path : '/', query);
    const page = scrubUrl(address, site.scrubOptions);
    if (!page) return 'otherHost';

    const referrer = referrerUrl(table.copyOf(row, 'referrer_domain'));
    const name = table.nameIn(row, 'event_name');
    const sent = number === CUSTOM ? ({ type: 'custom', name } as const) : ({ type: 'pageview', referrer } as const);
    const { name: event, arrival = {} } = cleanEvent(sent, page, site);
    return {
      type: sent.type,
      action: facetText('action', { type: sent.type, event }),
      arrival: facetText('arrival', arrival),
      query: page.query,
      isNameless: number === CUSTOM && !event,
    };
  }
}
