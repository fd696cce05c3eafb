import { groupBy } from '../platform/group-by.js';
import type { SetupDto, SetupWidgetDto } from './setup.dto.js';
import type { StoredSetup } from './stored-setup.js';

export interface Pair<Given, Stored> {
  /** Where it stands in the request, for errors. */
  path: string;
  given: Given;
  stored: Stored | undefined;
}

interface Matched<Given, Stored> {
  pairs: Pair<Given, Stored>[];
  /** What a given list lacks. Where no list is given, nothing is. */
  unnamed: Stored[];
}

/** The second of a name in the document is the second of that name in the project. */
function match<Given, Stored>(
  path: string,
  given: Given[] | undefined,
  stored: Stored[],
  nameOf: (item: Given | Stored) => string,
): Matched<Given, Stored> {
  const waiting = groupBy<Stored, string>(stored.toReversed(), nameOf);
  const pairs = (given ?? []).map((item, index) => ({
    path: `${path}.${index}`,
    given: item,
    stored: waiting.get(nameOf(item))?.pop(),
  }));
  return { pairs, unnamed: given ? [...waiting.values()].flat() : [] };
}

type Section<Name extends keyof SetupDto> = Matched<NonNullable<SetupDto[Name]>[number], StoredSetup[Name][number]>;

export type MatchedSetup = { [Name in keyof SetupDto]-?: Section<Name> } & {
  /** One for each of the given dashboards. */
  widgets: Matched<SetupWidgetDto, StoredSetup['widgets'][number]>[];
};

export function matchSetup(setup: SetupDto, stored: StoredSetup): MatchedSetup {
  const dashboards = match('setup.dashboards', setup.dashboards, stored.dashboards, ({ name }) => name);
  const widgetsOf = groupBy(stored.widgets, ({ dashboardId }) => dashboardId);
  return {
    rules: match('setup.rules', setup.rules, stored.rules, ({ name }) => name),
    funnels: match('setup.funnels', setup.funnels, stored.funnels, ({ name }) => name),
    dashboards,
    widgets: dashboards.pairs.map((dashboard) => {
      const own = widgetsOf.get(dashboard.stored?.id ?? '') ?? [];
      return match(`${dashboard.path}.widgets`, dashboard.given.widgets, own, ({ title }) => title);
    }),
    // The same text on another day is another note, such as the next release.
    annotations: match('setup.annotations', setup.annotations, stored.annotations, ({ day, text }) => day + text),
  };
}
