import type { Day } from '../../day-close/calendar.js';
import { epochOf, type FacetName } from '../../day-close/traffic/columns.js';
import type { LogBatch } from '../../day-close/traffic/event-log.js';

/** Each is a `facetText`, which many rows share. */
export type Texts<Name extends FacetName | 'visitor'> = Record<Name, string>;

export interface ReadEvent {
  day: Day;
  at: number;
  time: Texts<'hour'>;
  who: Texts<'visitor' | 'traits'>;
  what: Texts<'page' | 'action' | 'arrival'>;
}

/** A `LogBatch` before its events have their place in the day's order. */
export type StagedBatch = Omit<LogBatch, 'sequences'>;

/** Some events of one day, in the form in which the close loads them. */
export class EventBatch {
  readonly millis: number[] = [];
  private readonly epoch: number;
  /** The rows that share one of the reader's remembered objects. */
  private readonly rowsByTexts = new Map<object, number[]>();

  constructor(day: Day) {
    this.epoch = epochOf(day);
  }

  add({ at, time, who, what }: ReadEvent): void {
    const row = this.millis.push(at - this.epoch) - 1;
    for (const texts of [time, who, what]) {
      const rows = this.rowsByTexts.get(texts);
      if (rows) rows.push(row);
      else this.rowsByTexts.set(texts, [row]);
    }
  }

  toJSON(): StagedBatch {
    return { millis: this.millis, groups: [...this.rowsByTexts].map(([texts, rows]) => ({ texts, rows })) };
  }
}

/** Only the events of the visitors that `isWanted` accepts. */
export function narrowBatch({ millis, groups }: StagedBatch, isWanted: (visitor: string) => boolean): StagedBatch {
  const kept = groups.flatMap(({ texts, rows }) => (texts.visitor && isWanted(texts.visitor) ? rows : []));
  const placeOf = new Map(kept.sort((one, other) => one - other).map((row, place) => [row, place]));
  const narrowed = groups.map(({ texts, rows }) => ({ texts, rows: rows.flatMap((row) => placeOf.get(row) ?? []) }));
  return { millis: kept.map((row) => millis[row]!), groups: narrowed.filter(({ rows }) => rows.length > 0) };
}
