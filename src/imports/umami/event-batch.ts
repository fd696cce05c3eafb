import type { Day } from '../../day-close/calendar.js';
import { Dictionary } from '../../day-close/traffic/coded.js';
import { epochOf, type FacetName } from '../../day-close/traffic/columns.js';
import type { LogBatch, TextColumn } from '../../day-close/traffic/event-log.js';

/** Each is a `facetText`, which many rows share. */
type Texts<Name extends FacetName | 'visitor'> = Record<Name, string>;

export interface ReadEvent {
  day: Day;
  at: number;
  time: Texts<'hour'>;
  who: Texts<'visitor' | 'traits'>;
  what: Texts<'page' | 'action' | 'arrival'>;
}

/** A `LogBatch` before its events have their place in the day's order. */
export type StagedBatch = Omit<LogBatch, 'sequences'>;

class GrowingColumn {
  private readonly dictionary = new Dictionary();
  private readonly codes: number[] = [];

  push(text: string): void {
    this.codes.push(this.dictionary.codeOf(text));
  }

  named(name: TextColumn['name']): TextColumn {
    return { name, values: this.dictionary.values, codes: this.codes };
  }
}

/** Some events of one day, in the form in which the close loads them. */
export class EventBatch {
  readonly millis: number[] = [];
  private readonly epoch: number;
  private readonly columns = {
    hour: new GrowingColumn(),
    visitor: new GrowingColumn(),
    traits: new GrowingColumn(),
    page: new GrowingColumn(),
    action: new GrowingColumn(),
    arrival: new GrowingColumn(),
  };

  constructor(day: Day) {
    this.epoch = epochOf(day);
  }

  add({ at, time, who, what }: ReadEvent): void {
    const { hour, visitor, traits, page, action, arrival } = this.columns;
    this.millis.push(at - this.epoch);
    hour.push(time.hour);
    visitor.push(who.visitor);
    traits.push(who.traits);
    page.push(what.page);
    action.push(what.action);
    arrival.push(what.arrival);
  }

  toJSON(): StagedBatch {
    const columns = Object.entries(this.columns).map(([name, column]) => column.named(name as TextColumn['name']));
    return { millis: this.millis, columns };
  }
}

/** Only the events of the visitors that `isWanted` accepts. */
export function narrowBatch({ millis, columns }: StagedBatch, isWanted: (visitor: string) => boolean): StagedBatch {
  const visitors = columns.find(({ name }) => name === 'visitor')!;
  const verdicts = visitors.values.map((visitor) => visitor !== null && isWanted(visitor));
  const narrow = (numbers: number[]): number[] => numbers.filter((_, row) => verdicts[visitors.codes[row]!]);
  return { millis: narrow(millis), columns: columns.map((column) => ({ ...column, codes: narrow(column.codes) })) };
}
