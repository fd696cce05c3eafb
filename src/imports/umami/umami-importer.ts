import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import type { Coverage } from '../../day-close/coverage.js';
import { DayClose } from '../../day-close/day-close.js';
import { insertEventsSql } from '../../day-close/open-events.js';
import { PAGE, VISIT_ATTRIBUTES } from '../../day-close/traffic/columns.js';
import { Database, prepared } from '../../platform/database/database.js';
import { MEASURES } from '../../stats/totals/measures.js';
import { sqlList } from '../../stats/totals/packing-sql.js';
import type { Table } from '../files/table.js';
import { ImportedDays } from '../imported-days.js';
import type { Importer, ImportScope } from '../importer.js';
import { batchSql, type RowBatch } from '../row-batch.js';
import { LINE_TYPES, TRAITS, UmamiReader } from './umami-reader.js';

const STORED = Object.keys(LINE_TYPES).filter((column) => column !== 'position');
const STAGE = prepared(insertEventsSql(batchSql(LINE_TYPES), sqlList('project_id', STORED)));

/** All that a live day answers, but for clicks, properties, revenue and the columns that the file lacks. */
function coverageOf(table: Table): Coverage {
  const absent: string[] = TRAITS.filter((trait) => !table.has(trait));
  if (!table.has('url_query')) absent.push('query');
  if (!table.has('referrer_domain')) absent.push('source', 'channel', 'referrer');
  const columns = [...PAGE, 'query', 'hour', 'event', ...VISIT_ATTRIBUTES].filter((one) => !absent.includes(one));
  const measures = MEASURES.filter((measure) => measure !== 'clicks');
  return { source: 'Umami', hasEvents: true, totals: ['all', 'custom'].map((scope) => ({ scope, columns, measures })) };
}

/** Umami's events wait where live ones do, and go through the same close. */
@Injectable()
export class UmamiImporter implements Importer {
  readonly readingShare = 0.5;

  constructor(
    private readonly database: Database,
    private readonly close: DayClose,
    private readonly days: ImportedDays,
  ) {}

  reader(scope: ImportScope, [table]: Table[]): UmamiReader {
    return new UmamiReader(scope, table as Table);
  }

  async stage(batch: RowBatch): Promise<void> {
    await this.database.query(STAGE, batch.parameters());
  }

  async sumUp(scope: ImportScope, [table]: Table[], day: Day): Promise<void> {
    await this.days.cover(scope, day, coverageOf(table as Table));
    await this.close.closeImported(scope.site.settings.id, day, scope.importId);
  }
}
