import { Injectable } from '@nestjs/common';
import type { ZonedProject } from '../../day-close/calendar.js';
import { notesOnGap } from '../../day-close/coverage.js';
import { ProjectDays } from '../../day-close/project-days.js';
import { certaintyOf } from '../query/certainty.js';
import { totalsFor } from '../query/imported-gaps.js';
import type { Reading } from '../totals/reading.js';
import { NOTES, notesOn, TotalsReader } from '../totals/totals-reader.js';
import { rankedPage } from './ranked-page.js';
import type { CustomEventsDto, EventPropertyDto, ListQueryDto } from './reports.dto.js';

const KEYS_SHOWN = 30;
const VALUES_SHOWN = 5;

/** Each event's keys with their most frequent values. The key with the most frequent value comes first. */
const propertiesSql = (cells: string): string => `
  SELECT event, key, json_agg(json_build_object('value', value, 'events', events) ORDER BY place) AS values
  FROM (
    SELECT event, subject AS key, prop_value AS value, sum(events) AS events,
           row_number() OVER (PARTITION BY event, subject ORDER BY sum(events) DESC, prop_value COLLATE "C") AS place
    FROM ${cells} GROUP BY 1, 2, 3
  ) ranked
  WHERE place <= ${VALUES_SHOWN} GROUP BY event, key ORDER BY max(events) DESC, key COLLATE "C"`;

@Injectable()
export class CustomEventsService {
  constructor(
    private readonly days: ProjectDays,
    private readonly totals: TotalsReader,
  ) {}

  list(project: ZonedProject, query: ListQueryDto): Promise<CustomEventsDto> {
    return this.days.read(project, query, async ({ from, to, closed, open, imported }) => {
      const page = rankedPage(query);
      const reading: Reading = {
        projectId: project.id,
        closed,
        open,
        scope: 'custom',
        groups: ['event'],
        filters: [],
        measures: ['events', 'visitors'],
        top: { by: 'sum(events)', limit: page.fetch },
      };
      const totals = await this.totals.counts(reading);
      const { rows, nextCursor } = page.cut(totals.rows);
      const revenue = await this.totals.revenue(reading);
      const { properties, capped } = await this.propertiesOf(
        rows.map(({ keys }) => keys[0] as string),
        reading,
      );

      const items = rows.map(({ keys, events, visitors }) => ({
        name: keys[0] as string,
        events,
        visitors,
        revenue: revenue.get(JSON.stringify(keys)) ?? (imported.length > 0 ? null : {}),
        properties: properties.get(keys[0] as string) ?? [],
      }));
      const kept = imported.filter(({ coverage }) => totalsFor(coverage, reading));
      const notKept = imported.filter((days) => !kept.includes(days));
      const tooHigh = notesOn({ ...totals, capped: totals.capped || capped });
      if (kept.some(({ coverage }) => totalsFor(coverage, reading)?.upperBounds)) tooHigh.push(NOTES.merged);
      const lacking = [...notesOnGap(notKept, 'custom events'), ...notesOnGap(kept, 'properties or revenue')];
      return { from, to, items, nextCursor, ...certaintyOf(tooHigh, lacking) };
    });
  }

  private async propertiesOf(
    names: string[],
    reading: Reading,
  ): Promise<{ properties: Map<string, EventPropertyDto[]>; capped: boolean }> {
    const ofProperties: Reading = {
      ...reading,
      scope: 'prop',
      groups: ['event', 'prop_value'],
      filters: [{ column: 'prop_value', op: 'notEquals', value: null }],
      where: { columns: ['event'], sql: (values) => `event = ANY(${values.add(names, 'text[]')})` },
      measures: ['events'],
    };
    const { rows, capped } = await this.totals.select<EventPropertyDto & { event: string }>(
      ofProperties,
      propertiesSql,
    );
    const byEvent = new Map<string, EventPropertyDto[]>(names.map((name) => [name, []]));
    for (const { event, ...property } of rows) {
      const properties = byEvent.get(event) as EventPropertyDto[];
      if (properties.length < KEYS_SHOWN) properties.push(property);
    }
    return { properties: byEvent, capped };
  }
}
