import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import type { Coverage } from '../../day-close/coverage.js';
import { DayClose } from '../../day-close/day-close.js';
import { PAGE, VISIT_ATTRIBUTES } from '../../day-close/traffic/columns.js';
import { Settings } from '../../platform/settings.js';
import { MEASURES } from '../../stats/totals/measures.js';
import type { Table } from '../files/table.js';
import { ImportedDays } from '../imported-days.js';
import type { Importer, ImportScope, Staging } from '../importer.js';
import type { ReadEvent } from './event-batch.js';
import { StagedEvents } from './staged-events.js';
import { TRAITS, UmamiReader } from './umami-reader.js';

/** Such a day is one transaction. It holds up the embedded database for less than its twenty commits would. */
const SMALL_DAY = 10_000;
/** Days with more events take turns, and are counted in parts, so that no day's size decides an import's memory. */
const LARGE_DAY = 60_000;
const EVENTS_A_PART = 150_000;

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
  readonly stagingTable = 'staged_batch';
  private largeDays: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly staged: StagedEvents,
    private readonly close: DayClose,
    private readonly days: ImportedDays,
    private readonly settings: Settings,
  ) {
    close.eraseWithDays(this.stagingTable);
  }

  reader(scope: ImportScope, [table]: Table[]): UmamiReader {
    return new UmamiReader(scope, table as Table);
  }

  staging(projectId: string): Staging<ReadEvent> {
    return this.staged.staging(projectId);
  }

  async sumUp(scope: ImportScope, [table]: Table[], day: Day): Promise<void> {
    const closing = { projectId: scope.site.settings.id, day };
    const events = await this.staged.count(closing);
    const parts = Math.ceil(events / Math.min(EVENTS_A_PART, this.settings.eventsInMemory));
    const holding = (work: () => Promise<void>): Promise<void> => this.days.holding(scope, [day], work);
    const close = async (commit: typeof holding): Promise<void> => {
      await this.days.cover(scope, day, coverageOf(table as Table));
      await this.close.runSteps({
        day: closing,
        parts,
        read: (part) => this.staged.read(part, parts, Math.ceil(events / parts)),
        commit: (_, work) => commit(work),
      });
    };

    if (events <= SMALL_DAY) return holding(() => close((work) => work()));
    if (events <= LARGE_DAY) return close(holding);
    const closed = this.largeDays.then(() => close(holding));
    this.largeDays = closed.catch(() => {});
    return closed;
  }
}
