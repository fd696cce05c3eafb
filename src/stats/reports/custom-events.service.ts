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
const MOST_VALUES_READ = 50_000;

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
      const kept = imported.map(({ coverage }) => totalsFor(coverage, reading));
      const tooHigh = [
        ...notesOn({ ...totals, capped: totals.capped || capped }),
        ...(kept.some((one) => one?.upperBounds) ? [NOTES.merged] : []),
      ];
      const lacking = [
        ...notesOnGap(
          imported.filter((_, index) => !kept[index]),
          'custom events',
        ),
        ...notesOnGap(
          imported.filter((_, index) => kept[index]),
          'properties or revenue',
        ),
      ];
      return { from, to, items, nextCursor, ...certaintyOf(tooHigh, lacking) };
    });
  }

  private async propertiesOf(
    names: string[],
    reading: Reading,
  ): Promise<{ properties: Map<string, EventPropertyDto[]>; capped: boolean }> {
    const { rows, capped } = await this.totals.counts({
      ...reading,
      scope: 'prop',
      groups: ['event', 'subject', 'prop_value'],
      filters: [{ column: 'prop_value', op: 'notEquals', value: null }],
      where: { columns: ['event'], sql: (values) => `event = ANY(${values.add(names, 'text[]')})` },
      measures: ['events'],
      top: { by: 'sum(events)', limit: MOST_VALUES_READ },
    });
    const byEvent = new Map<string, EventPropertyDto[]>(names.map((name) => [name, []]));
    for (const { keys, events } of rows) {
      const [name, key, value] = keys as [string, string, string];
      const properties = byEvent.get(name) ?? [];
      const known = properties.find((property) => property.key === key);
      if (!known && properties.length < KEYS_SHOWN) properties.push({ key, values: [{ value, events }] });
      if (known && known.values.length < VALUES_SHOWN) known.values.push({ value, events });
    }
    return { properties: byEvent, capped };
  }
}
