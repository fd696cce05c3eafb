// Reports worked out straight from a list of events, sharing no code with the server.
import { DateTime } from 'luxon';

export const RULES = {
  buy: { conditions: [{ field: 'text', op: 'equals', value: 'BUY' }], matches: (e) => e.text === 'Buy' },
  onA: { conditions: [{ field: 'path', op: 'matches', value: '/a*' }], matches: (e) => e.path.startsWith('/a') },
};

/** Gives each event its buckets and its visit. The events are in order. */
export function annotate(events, zone) {
  const current = new Map();
  return events.map((sent) => {
    const local = DateTime.fromMillis(sent.at, { zone });
    const event = {
      ...sent,
      day: local.toISODate(),
      week: local.startOf('week').toISODate(),
      month: local.startOf('month').toISODate(),
      hour: new Date(sent.at - ((local.minute * 60 + local.second) * 1000 + local.millisecond)).toISOString(),
    };
    const visitor = `${event.day} ${event.visitor}`;
    if (!current.has(visitor) || event.at - current.get(visitor).events.at(-1).at > 30 * 60_000) {
      current.set(visitor, { visitor, events: [], views: [] });
    }
    event.visit = current.get(visitor);
    event.visit.events.push(event);
    if (event.type === 'pageview') event.visit.views.push(event);
    return event;
  });
}

function valuesOf(event, dimension, ruleIds) {
  const { views } = event.visit;
  if (dimension === 'rule') {
    return Object.keys(RULES)
      .filter((name) => event.type === 'click' && RULES[name].matches(event))
      .map((name) => ruleIds[name]);
  }
  if (dimension === 'event') return event.type === 'custom' ? [event.name] : [];
  if (dimension === 'prop:plan') return event.type === 'custom' ? [event.plan ?? null] : [];
  if (dimension === 'entryPath') return [views[0]?.path ?? null];
  if (dimension === 'exitPath') return [views.at(-1)?.path ?? null];
  if (dimension === 'utmSource' || dimension === 'utmCampaign') return [views[0]?.[dimension] ?? null];
  if (dimension === 'browser') return [event.visitor % 2 ? 'Firefox' : 'Chrome'];
  return [event[dimension] ?? null];
}

const passes = (actual, { op, value }) =>
  ({ equals: actual === value, notEquals: actual !== value, startsWith: actual?.startsWith(value) })[op];

/** The rows that have any event, by the JSON of their groups' values. */
export function naiveRows(events, { groupBy, filters }, ruleIds) {
  const dimensions = [...new Set([...groupBy, ...filters.map(({ field }) => field)])];
  const groups = new Map();
  for (const event of events) {
    const combinations = dimensions.reduce(
      (all, dimension) =>
        all.flatMap((one) => valuesOf(event, dimension, ruleIds).map((value) => ({ ...one, [dimension]: value }))),
      [{}],
    );
    for (const values of combinations.filter((one) => filters.every((filter) => passes(one[filter.field], filter)))) {
      const key = JSON.stringify(groupBy.map((dimension) => values[dimension]));
      groups.set(key, (groups.get(key) ?? new Set()).add(event));
    }
  }
  const underGoal = dimensions.some((dimension) => ['rule', 'event', 'prop:plan'].includes(dimension));
  return new Map([...groups].map(([key, selected]) => [key, measure([...selected], underGoal)]));
}

function measure(selected, underGoal) {
  const visits = [...new Set(selected.map(({ visit }) => visit))];
  const sum = (list, valueOf) => list.reduce((total, entry) => total + Number(valueOf(entry)), 0);
  const count = (type) => sum(selected, (event) => event.type === type);
  const cents = sum(selected, (event) => event.cents ?? 0);
  return {
    visitors: new Set(visits.map(({ visitor }) => visitor)).size,
    visits: visits.length,
    pageviews: underGoal ? sum(visits, ({ views }) => views.length) : count('pageview'),
    bounceRate: sum(visits, ({ events, views }) => events.length === 1 && views.length === 1) / visits.length,
    visitSeconds: sum(visits, ({ events }) => events.at(-1).at - events[0].at) / 1000 / visits.length,
    clicks: count('click'),
    events: count('custom'),
    revenue: cents ? { EUR: String(cents / 100) } : {},
  };
}
