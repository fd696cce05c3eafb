import { pickCoded } from '../../day-close/traffic/coded.js';
import { group, sumBy } from '../../day-close/traffic/groups.js';
import { ints, pick, rowsWhere } from '../../day-close/traffic/ints.js';
import { pause } from '../../day-close/traffic/pause.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import type { Cells } from './selection.js';

/** As stored in `day_total.breakdown`. */
export const FIRST_HOUR = 'first hour';

/** Each visitor and visit in the hour in which it began, so that the hours up to any one add up exactly. */
export async function countByFirstHour(traffic: Traffic): Promise<Cells> {
  const { visits } = traffic;
  const events = traffic.events();
  const hour = traffic.column('hour', events);
  const hours = await group(traffic.length, [hour.codes]);

  await pause();
  const real = rowsWhere(visits.length, (visit) => visits.visitor[visit]);
  const began = { ...hours, of: pick(hours.of, pick(visits.firstEvent, real)) };
  const isFirst = ints(visits.length, (visit) => Number(visits.visitor[visit] !== visits.visitor[visit - 1]));
  return {
    length: hours.firsts.length,
    keys: { hour: pickCoded(hour, hours.firsts) },
    sums: {
      visitors: sumBy(began, pick(isFirst, real)),
      visits: sumBy(began),
      bounces: sumBy(began, pick(visits.measures.bounces, real)),
      millis: sumBy(began, pick(visits.measures.millis, real)),
      pageviews: Float64Array.from(traffic.count('pageview', events, hours)),
      clicks: Float64Array.from(traffic.count('click', events, hours)),
      events: Float64Array.from(traffic.count('custom', events, hours)),
    },
  };
}
