import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import type { Coverage } from '../../day-close/coverage.js';
import { DayClose } from '../../day-close/day-close.js';
import { PAGE, VISIT_ATTRIBUTES } from '../../day-close/traffic/columns.js';
import { MEASURES } from '../../stats/totals/measures.js';
import type { Table } from '../files/table.js';
import { ImportedDays } from '../imported-days.js';
import type { Importer, ImportScope, Staging } from '../importer.js';
import type { ReadEvent } from './event-batch.js';
import { StagedEvents } from './staged-events.js';
import { TRAITS, UmamiReader } from './umami-reader.js';

/** All that a live day answers, but for clicks, properties, revenue and the columns that the file lacks. */
function coverageOf(table: Table): Coverage {
  const absent: string[] = TRAITS.filter((trait) => !table.has(trait));
  if (!table.has('url_query')) absent.push('query');
  if (!table.has('referrer_domain')) absent.push('source', 'channel', 'referrer');
  const columns = [...PAGE, 'query', 'hour', 'event', ...VISIT_ATTRIBUTES].filter((one) => !absent.includes(one));
  const measures = MEASURES.filter((measure) => measure !== 'clicks');
  return { source: 'Umami', hasEvents: true, totals: ['all', 'custom'].map((scope) => ({ scope, columns, measures })) };
}

/** Umami's events go through the same close as live ones. */
@Injectable()
export class UmamiImporter implements Importer<ReadEvent> {
  readonly readingShare = 0.5;

  constructor(
    private readonly staged: StagedEvents,
    private readonly close: DayClose,
    private readonly days: ImportedDays,
  ) {}

  reader(scope: ImportScope, [table]: Table[]): UmamiReader {
    return new UmamiReader(scope, table as Table);
  }

  staging(projectId: string): Staging<ReadEvent> {
    return this.staged.staging(projectId);
  }

  async sumUp(scope: ImportScope, [table]: Table[], day: Day): Promise<void> {
    await this.days.cover(scope, day, coverageOf(table as Table));
    const closing = { projectId: scope.site.settings.id, day };
    await this.close.closeImported(closing, scope.importId, this.staged);
    await this.days.holding(scope, [day], () => this.staged.delete(closing));
  }
}
