// Another product's history answers fewer questions than a live day. Reports must say so, and not count it as zero.
import type { Day } from './calendar.js';

/** Totals that a day has, in the terms of a `Reading`. */
export interface CoveredTotals {
  scope: string;
  columns: readonly string[];
  measures: readonly string[];
  /** The measures that may count someone twice, because several of the export's rows became one. */
  upperBounds?: readonly string[];
}

/** What an imported day answers. None has clicks, click problems, properties or revenue. */
export interface Coverage {
  source: string;
  /** It was closed from events, so it has journeys and funnels, and its columns combine as a live day's do. */
  hasEvents: boolean;
  totals: CoveredTotals[];
}

export interface CoveredDays {
  coverage: Coverage;
  days: Day[];
}

export const withoutEvents = (imported: CoveredDays[]): CoveredDays[] =>
  imported.filter(({ coverage }) => !coverage.hasEvents);

/** One note, or none without such days. `what` they lack reads after "have no". */
export function notesOnGap(gap: CoveredDays[], what: string): string[] {
  const days = [...new Set(gap.flatMap(({ days }) => days))].sort();
  if (days.length === 0) return [];
  const sources = [...new Set(gap.map(({ coverage }) => coverage.source))].sort().join(' and ');
  const lack =
    days.length === 1
      ? `${days[0]} was imported from ${sources} and has no ${what}. It is`
      : `${days.length} days from ${days[0]} to ${days.at(-1)} were imported from ${sources} and have no ${what}. They are`;
  return [`${lack} left out only where a figure needs that.`];
}
