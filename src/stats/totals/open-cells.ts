import { Injectable } from '@nestjs/common';
import type { Day } from '../../day-close/calendar.js';
import { decode } from '../../day-close/traffic/coded.js';
import { OpenTraffic } from '../../day-close/traffic/open-traffic.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import type { Breakdown, Column, Ledger } from './breakdowns.js';
import { countByFirstHour, FIRST_HOUR } from './first-hours.js';
import type { Reading } from './reading.js';
import { type Cells, Selection } from './selection.js';
import { scopedEvents } from './subjects.js';

/** Cells that a statement needs of days that are not closed. */
export interface WantedCells {
  breakdown: Breakdown | typeof FIRST_HOUR;
  days: Day[];
  /** Those of the breakdown's that the statement reads. */
  columns: readonly Column[];
}

type PackedRow = { capped: boolean } & Record<string, unknown>;

/** Counts, for open days, the rows of `day_total` that their close would store now. */
@Injectable()
export class OpenCells {
  constructor(private readonly traffic: OpenTraffic) {}

  async rowsFor(reading: Reading, ledger: Ledger, { breakdown, days, columns }: WantedCells): Promise<PackedRow[]> {
    const parts = await this.traffic.map(reading.projectId, days, async (traffic) => {
      const rows: PackedRow[] = [];
      for await (const [subject, cells] of count(traffic, reading, ledger, breakdown)) {
        rows.push({ day: traffic.of.day, subject, capped: traffic.capped, ...packed(cells, columns) });
      }
      return rows;
    });
    return parts.flat();
  }
}

/** The columns of a `day_total` row, for JSON. PostgreSQL reads array literals faster than JSON arrays. */
function packed({ keys, sums }: Cells, wanted: readonly string[]): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  for (const [name, column] of Object.entries(keys)) {
    if (name === 'currency' || wanted.includes(name)) row[name] = decode(column);
  }
  for (const [name, column] of Object.entries(sums)) row[name] = `{${[...column].join()}}`;
  return row;
}

async function* count(
  traffic: Traffic,
  reading: Reading,
  ledger: Ledger,
  breakdown: WantedCells['breakdown'],
): AsyncGenerator<[subject: string, Cells], void, void> {
  if (breakdown === FIRST_HOUR) return yield ['', await countByFirstHour(traffic)];
  const { scope, selectors, attributes } = breakdown;
  for await (const scoped of scopedEvents(traffic, scope, reading)) {
    if (scoped.events.length === 0) continue;
    const selection = await Selection.bySelectors(traffic, scoped, selectors);
    const cells = ledger === 'revenue' ? selection.revenue(attributes) : selection.counts(attributes, reading.measures);
    yield [scoped.subject, await cells];
  }
}
