import { Injectable } from '@nestjs/common';
import { localDay, type ZonedProject } from '../../day-close/calendar.js';
import { ProjectDays } from '../../day-close/project-days.js';
import { coded, compareValues, decode, type Value } from '../../day-close/traffic/coded.js';
import { epochOf } from '../../day-close/traffic/columns.js';
import { rowsWhere } from '../../day-close/traffic/ints.js';
import { OpenTraffic } from '../../day-close/traffic/open-traffic.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import { Clock } from '../../platform/clock.js';
import type { Row } from '../query/query.dto.js';
import { type Cells, Selection } from '../totals/selection.js';
import type { RealtimeDto, TopDto } from './reports.dto.js';

const MINUTE = 60_000;
const MINUTES = 30;
const AFTER_MIDNIGHT = 'Yesterday is closed and its events are deleted, so this starts at midnight.';
const MEASURES = ['visitors', 'pageviews', 'clicks', 'events'] as const;
const NOTHING = { visitors: 0, pageviews: 0, clicks: 0, events: 0 };

type List = 'all' | 'minute' | 'path' | 'source' | 'country';

async function countSince(traffic: Traffic, since: number): Promise<Record<List, Cells>> {
  const { millis } = traffic.facts;
  const start = since - epochOf(traffic.of.day);
  const events = rowsWhere(traffic.length, (event) => millis[event]! > start);
  const minuteOf = (row: number): number => Math.floor((millis[events[row]!]! - start) / MINUTE);
  const by = (keys: Cells['keys']): Promise<Selection> =>
    Selection.of(traffic, { scope: 'all', subject: '', events }, keys);

  const minute = coded(events.length, (row) => String(Math.min(minuteOf(row), MINUTES - 1)));
  const visits = await by({});
  return {
    all: await visits.counts([], MEASURES),
    source: await visits.counts(['source'], MEASURES),
    country: await visits.counts(['country'], MEASURES),
    minute: await (await by({ minute })).counts([], MEASURES),
    path: await (await by({ path: traffic.column('path', events) })).counts([], MEASURES),
  };
}

function addUp(parts: Record<List, Cells>[], list: List): Map<Value, typeof NOTHING> {
  const byKey = new Map<Value, typeof NOTHING>();
  for (const { length, keys, sums } of parts.map((part) => part[list])) {
    const values = keys[list] ? decode(keys[list]) : Array<Value>(length).fill(null);
    values.forEach((key, cell) => {
      const total = byKey.get(key) ?? { ...NOTHING };
      for (const measure of MEASURES) total[measure] += Number(sums[measure]![cell]);
      byKey.set(key, total);
    });
  }
  return byKey;
}

@Injectable()
export class RealtimeService {
  constructor(
    private readonly clock: Clock,
    private readonly days: ProjectDays,
    private readonly traffic: OpenTraffic,
  ) {}

  get(project: ZonedProject, { limit }: TopDto): Promise<RealtimeDto> {
    const now = this.clock.now().getTime();
    const since = now - MINUTES * MINUTE;
    return this.days.read(project, { period: '7d' }, async ({ open, closed }) => {
      const parts = await this.traffic.map(project.id, open, (traffic) => countSince(traffic, since));
      const top = (list: List): Row[] =>
        [...addUp(parts, list)]
          .sort(([key, one], [otherKey, other]) => other.visitors - one.visitors || compareValues(key, otherKey))
          .slice(0, limit)
          .map(([key, { visitors }]) => ({ [list]: key, visitors }));
      const byMinute = addUp(parts, 'minute');
      const minutes = Array.from({ length: MINUTES }, (_, index) => {
        const { visitors, pageviews } = byMinute.get(String(index)) ?? NOTHING;
        return { minute: new Date(since + index * MINUTE).toISOString(), visitors, pageviews };
      });
      const totals = addUp(parts, 'all').get(null) ?? NOTHING;
      const notes = closed.includes(localDay(since, project.timezone)) ? [AFTER_MIDNIGHT] : [];
      return { ...totals, minutes, pages: top('path'), sources: top('source'), countries: top('country'), notes };
    });
  }
}
