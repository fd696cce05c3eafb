import { Injectable } from '@nestjs/common';
import { localDay, type ZonedProject } from '../../day-close/calendar.js';
import { ProjectDays } from '../../day-close/project-days.js';
import { SqlValues } from '../../day-close/sql-values.js';
import { IN_VISIT, trafficSql } from '../../day-close/traffic-sql.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { Row } from '../query/query.dto.js';
import type { RealtimeDto, TopDto } from './reports.dto.js';

const MINUTE = 60_000;
const MINUTES = 30;
const AFTER_MIDNIGHT = 'Yesterday is closed and its events are deleted, so this starts at midnight.';

interface Count {
  list: 'minute' | 'path' | 'source' | 'country' | 'all';
  key: string | null;
  visitors: number;
  pageviews: number;
  clicks: number;
  events: number;
}

@Injectable()
export class RealtimeService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly days: ProjectDays,
  ) {}

  get(project: ZonedProject, { limit }: TopDto): Promise<RealtimeDto> {
    const now = this.clock.now().getTime();
    const since = now - MINUTES * MINUTE;
    return this.days.read(project, { period: '7d' }, async ({ open, closed }) => {
      const counts = await this.count(project, open, since, limit);
      const top = (list: Count['list']): Row[] =>
        counts.filter((row) => row.list === list).map(({ key, visitors }) => ({ [list]: key, visitors }));
      const minutes = Array.from({ length: MINUTES }, (_, index) => {
        const { visitors = 0, pageviews = 0 } =
          counts.find(({ list, key }) => list === 'minute' && key === String(index)) ?? {};
        return { minute: new Date(since + index * MINUTE).toISOString(), visitors, pageviews };
      });
      const { list, key, ...totals } = counts.find((row) => row.list === 'all') as Count;
      const notes = closed.includes(localDay(since, project.timezone)) ? [AFTER_MIDNIGHT] : [];
      return { ...totals, minutes, pages: top('path'), sources: top('source'), countries: top('country'), notes };
    });
  }

  private count(project: ZonedProject, days: string[], since: number, limit: number): Promise<Count[]> {
    const values = new SqlValues();
    const start = values.add(new Date(since), 'timestamptz');
    return this.database.query<Count>(
      `WITH ${trafficSql({ projectId: project.id, days, activeSince: new Date(since) }, values, ['source'])},
       recent AS (
         SELECT e.visitor, e.type, e.path, e.country, v.source,
                least(floor(extract(epoch FROM e.at - ${start}) / 60), ${MINUTES - 1})::text AS minute
         FROM event e LEFT JOIN visit v ON ${IN_VISIT} WHERE e.at > ${start} AND e.type <> 'problem'
       ), counted AS (
         SELECT CASE 0 WHEN grouping(minute) THEN 'minute' WHEN grouping(path) THEN 'path'
                  WHEN grouping(source) THEN 'source' WHEN grouping(country) THEN 'country' ELSE 'all' END AS list,
                coalesce(minute, path, source, country) AS key, count(DISTINCT visitor)::int AS visitors,
                count(*) FILTER (WHERE type = 'pageview')::int AS pageviews,
                count(*) FILTER (WHERE type = 'click')::int AS clicks,
                count(*) FILTER (WHERE type = 'custom')::int AS events
         FROM recent GROUP BY GROUPING SETS ((), minute, path, source, country)
       )
       SELECT list, key, visitors, pageviews, clicks, events
       FROM (SELECT *, row_number() OVER (PARTITION BY list ORDER BY visitors DESC, key) AS place FROM counted) ranked
       WHERE list = 'minute' OR place <= ${values.add(limit, 'int')} ORDER BY place`,
      values.values,
    );
  }
}
