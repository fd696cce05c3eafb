// What the reports must answer, counted from the generated visits without any of the product's code.
import { isShared, type Step, type Visit } from './day.js';
import { FUNNEL } from './site.js';

const JOURNEY_STEPS = 5;
const SEARCH_ENGINES = /google\.com|bing\.com|duckduckgo\.com/;

const onPhone = ({ visitor }: Visit) => visitor.onPhone;
const fromSearch = ({ arrival }: Visit) => !arrival.query && SEARCH_ENGINES.test(arrival.referrer ?? '');
const PHONES = { field: 'device', op: 'equals', value: 'mobile' };

/** Each as the product is asked for it, and as the visits that it selects. */
export const SEGMENTS = {
  all: { filters: undefined, has: () => true },
  oneFilter: { filters: [PHONES], has: onPhone },
  twoFilters: {
    filters: [PHONES, { field: 'channel', op: 'equals', value: 'search' }],
    has: (visit: Visit) => onPhone(visit) && fromSearch(visit),
  },
};
export type Segment = keyof typeof SEGMENTS;

export class Counter extends Map<string | null, number> {
  addAll(keys: Iterable<string | null>) {
    for (const key of keys) this.set(key, (this.get(key) ?? 0) + 1);
  }
}

const viewedPaths = (visits: Visit[]) =>
  visits.flatMap(({ steps }) => steps.filter(({ event }) => event.type === 'pageview').map(({ page }) => page.path));
const referrerOf = ({ arrival }: Visit) => arrival.referrer?.split('/')[2].replace(/^www\./, '') ?? null;
const journeyOf = (steps: Step[]) =>
  steps
    .slice(0, JOURNEY_STEPS)
    .map(({ page, event }) => event.name ?? event.element?.text ?? page.path)
    .join(' > ');

class Totals {
  visits = 0;
  bounces = 0;
  visitMs = 0;
  readonly days = new Map<string, { visitors: number; pageviews: number }>();
  readonly visitorsByPage = new Counter();
  readonly viewsByPage = new Counter();
  readonly visitorsByReferrer = new Counter();

  addVisitor(date: string, visits: Visit[]) {
    if (visits.length === 0) return;
    const paths = viewedPaths(visits);
    const { visitors = 0, pageviews = 0 } = this.days.get(date) ?? {};
    this.days.set(date, { visitors: visitors + 1, pageviews: pageviews + paths.length });
    this.visitorsByPage.addAll(new Set(paths));
    this.viewsByPage.addAll(paths);
    this.visitorsByReferrer.addAll(new Set(visits.map(referrerOf)));
    for (const { steps } of visits) {
      this.visits++;
      this.bounces += Number(steps.length === 1);
      this.visitMs += steps.at(-1)!.at - steps[0].at;
    }
  }
}

export class Tally {
  readonly totals = { all: new Totals(), oneFilter: new Totals(), twoFilters: new Totals() };
  readonly funnel = FUNNEL.map(() => 0);
  readonly journeys = new Counter();
  readonly journeysWithoutClicks = new Counter();

  /** Takes visitors of one day, each with all their visits. */
  add = (visitors: Visit[][]) => {
    const date = new Date(visitors[0][0].steps[0].at).toISOString().slice(0, 10);
    for (const visits of visitors) {
      for (const [name, { has }] of Object.entries(SEGMENTS)) this.totals[name].addVisitor(date, visits.filter(has));
      let reached = 0;
      for (const path of viewedPaths(visits)) if (path === FUNNEL[reached]) this.funnel[reached++]++;
      this.journeys.addAll(visits.map(({ steps }) => journeyOf(steps.filter(({ event }) => event.type !== 'problem'))));
      this.journeysWithoutClicks.addAll(visits.map(({ steps }) => journeyOf(steps.filter(isShared))));
    }
  };
}
