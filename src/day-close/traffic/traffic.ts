import { addDays, type Day } from '../calendar.js';
import { type Coded, pickCoded, rowsWith } from './coded.js';
import { ARRIVAL_ATTRIBUTES, type EventColumn, type FacetName, type VisitAttribute } from './columns.js';
import type { EventLog } from './event-log.js';
import { group, type Groups, type Ints, ints, pause, pick, rowsWhere } from './ints.js';
import { type EventFacts, inOrder, Visits } from './visits.js';

export type EventType = 'pageview' | 'click' | 'custom';

/** A day that is too large for memory is counted in parts, which share no visitor. Their totals simply add up. */
export interface DayPart {
  projectId: string;
  day: Day;
  part: number;
}

const COUNTED_AS = { pageview: 'pageviews', click: 'clicks', custom: 'events' } as const;

/**
 * The events and visits of a day that is not closed, as they were at one moment. Events are numbered from 0, each
 * visitor's together and in order of time. Click problems are not among them.
 */
export class Traffic {
  readonly length: number;
  /** It had more distinct text than fits in memory, and the rest reads "(other)". */
  readonly capped: boolean;
  readonly visits: Visits;
  private readonly attributes: Partial<Record<VisitAttribute, Coded>> = {};

  private constructor(
    readonly of: DayPart,
    private readonly log: EventLog,
    private readonly rows: Ints,
    readonly facts: EventFacts,
  ) {
    this.length = rows.length;
    this.capped = log.capped;
    this.visits = new Visits(facts);
  }

  static async from(of: DayPart, log: EventLog): Promise<Traffic> {
    const all = ints(log.length, (row) => row);
    const rows = await inOrder(
      log,
      rowsWith(log.column('type', all), (type) => type !== 'problem'),
    );
    await pause();
    const { codes, values } = log.column('type', rows.slice());
    const is = (type: EventType): Ints => pick(Int32Array.from(values.map((value) => Number(value === type))), codes);
    const [visitor, millis] = [pick(log.numbers.visitor, rows), pick(log.numbers.millis, rows)];
    const facts = { visitor, millis, pageviews: is('pageview'), clicks: is('click'), events: is('custom') };
    await pause();
    return new Traffic(of, log, rows, facts);
  }

  /** The instant from which `facts.millis` counts. */
  get epoch(): number {
    return Date.parse(addDays(this.of.day, -2));
  }

  events(type?: EventType): Ints {
    if (!type) return ints(this.length, (event) => event);
    const isOfType = this.facts[COUNTED_AS[type]];
    return rowsWhere(this.length, (event) => isOfType[event]);
  }

  /** With a row for each of `events`. `hour` is the start of the local hour, in minutes since 1970. */
  column(name: EventColumn, events: Ints): Coded {
    return this.log.column(name, this.logRows(events));
  }

  /** Groups the events that agree in all columns of some facets, which is quicker than comparing the columns. */
  alikeIn(facets: FacetName[], events: Ints): Promise<Groups> {
    const rows = this.logRows(events);
    return group(
      rows.length,
      facets.map((facet) => pick(this.log.numbers[facet], rows)),
    );
  }

  /** With a row for each of `visits`. One without a page view has no source, entry or exit. */
  attribute(name: VisitAttribute, visits: Ints): Coded {
    return pickCoded((this.attributes[name] ??= this.attributeOfAll(name)), visits);
  }

  private attributeOfAll(name: VisitAttribute): Coded {
    const { firstEvent, firstPageview, lastPageview } = this.visits;
    if (name === 'exit_path') return this.column('path', lastPageview);
    if (name === 'entry_path') return this.column('path', firstPageview);
    if ((ARRIVAL_ATTRIBUTES as readonly string[]).includes(name)) return this.column(name, firstPageview);
    const entering = firstEvent.map((event, visit) => Math.max(event, firstPageview[visit]!));
    return this.column(name, entering);
  }

  private logRows(events: Ints): Ints {
    const rows = new Int32Array(events.length);
    for (let index = 0; index < events.length; index++) {
      const event = events[index]!;
      rows[index] = event < 0 ? event : this.rows[event]!;
    }
    return rows;
  }
}
