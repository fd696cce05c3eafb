import type { ProjectDay } from '../calendar.js';
import { type Coded, pickCoded } from './coded.js';
import { ARRIVAL_ATTRIBUTES, type EventColumn, type FacetName, type VisitAttribute } from './columns.js';
import type { EventLog } from './event-log.js';
import { EVENT_TYPES, type EventType, type OrderedEvents, orderEvents } from './event-order.js';
import { group, type Groups } from './groups.js';
import { type Ints, pick, rowsWhere } from './ints.js';
import { pause } from './pause.js';
import { Visits } from './visits.js';

/** A day that is too large for memory is counted in parts, which share no visitor. Their totals simply add up. */
export interface DayPart extends ProjectDay {
  part: number;
}

/**
 * The events and visits of a day that is not closed, as they were at one moment. Events are numbered from 0, each
 * visitor's together and in order of time. Click problems are not among them.
 */
export class Traffic {
  readonly length: number;
  /** It had more distinct text than fits in memory, and the rest reads "(other)". */
  readonly capped: boolean;
  readonly visits: Visits;
  private readonly eventsByType: Partial<Record<EventType | 'all', Ints>> = {};
  private readonly attributes: Partial<Record<VisitAttribute, Coded>> = {};

  private constructor(
    readonly of: DayPart,
    private readonly log: EventLog,
    readonly facts: OrderedEvents,
  ) {
    this.length = facts.logRow.length;
    this.capped = log.capped;
    this.visits = new Visits(facts);
  }

  static async from(of: DayPart, log: EventLog): Promise<Traffic> {
    const facts = await orderEvents(log);
    await pause();
    return new Traffic(of, log, facts);
  }

  /** Callers share the list, so none may change it. */
  events(type: EventType | 'all' = 'all'): Ints {
    const [types, wanted] = [this.facts.type, type === 'all' ? undefined : EVENT_TYPES[type]];
    return (this.eventsByType[type] ??= rowsWhere(this.length, (event) => !wanted || types[event] === wanted));
  }

  /** For each group of `events`, how many are of the type. */
  count(type: EventType, events: Ints, { of, firsts }: Groups): Ints {
    const [types, wanted, counts] = [this.facts.type, EVENT_TYPES[type], new Int32Array(firsts.length)];
    for (let row = 0; row < events.length; row++) if (types[events[row]!] === wanted) counts[of[row]!]!++;
    return counts;
  }

  /** With a row for each of `events`. `hour` is the start of the local hour, in minutes since 1970. */
  column(name: EventColumn, events: Ints): Coded {
    return this.log.column(name, this.facts.logRow, events);
  }

  /** Groups the events that agree in all columns of some facets, which is quicker than comparing the columns. */
  alikeIn(facets: FacetName[], events: Ints): Promise<Groups> {
    const rows = pick(this.facts.logRow, events);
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
}
