import { Injectable } from '@nestjs/common';
import { DayClose } from '../../day-close/day-close.js';
import { pause } from '../../day-close/traffic/pause.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import { Database, prepared } from '../../platform/database/database.js';
import { FAMILIES, type Family, hasRevenue, nameOf } from './breakdowns.js';
import { CountedRules } from './counted-rules.js';
import { countByFirstHour, FIRST_HOUR } from './first-hours.js';
import { MEASURES } from './measures.js';
import { packedRow, packedRowsSql, sortedCells } from './packed-rows.js';
import { CELLS_PER_ROW } from './packing-sql.js';
import { type Cells, Selection } from './selection.js';
import { ABSENT_KEY, scopedEvents, type Subjects } from './subjects.js';
import { ValueCap } from './value-cap.js';

const MOST_PROP_KEYS = 50;
/** Keeps the row numbers of a day's parts apart. */
const ROWS_PER_PART = 10_000;

const INSERT = prepared(`INSERT INTO day_total SELECT * FROM ${packedRowsSql('$1::json')}`);
const PROP_KEYS = prepared(`
  SELECT key FROM open_event, jsonb_object_keys(props) AS key
  WHERE project_id = $1 AND day = $2 AND props IS NOT NULL AND key <> '${ABSENT_KEY}'
  GROUP BY key ORDER BY count(*) DESC, key LIMIT ${MOST_PROP_KEYS + 1}`);

interface NamedCells {
  breakdown: string;
  subject: string;
  cells: Cells;
  capped?: boolean;
}

/** The steps of the close that write `day_total`. */
@Injectable()
export class TotalsWriter {
  constructor(
    close: DayClose,
    cap: ValueCap,
    private readonly database: Database,
    private readonly rules: CountedRules,
  ) {
    const tables = ['day_total'];
    for (const scope of new Set(FAMILIES.map(({ scope }) => scope))) {
      const families = FAMILIES.filter((family) => family.scope === scope);
      // On a busy day each family of all events takes as long as any other scope.
      for (const some of scope === 'all' ? families.map((family) => [family]) : [families]) {
        const name = ['totals', scope, ...some[0]!.selectors].join(' ');
        close.register({ name, tables, count: (traffic) => this.store(traffic, this.count(traffic, some)) });
      }
    }
    close.register(
      { name: 'totals by first hour', tables, count: (traffic) => this.store(traffic, this.countFirstHours(traffic)) },
      { name: 'cap distinct values', tables, finish: (day) => cap.apply(day) },
    );
  }

  private async *count(traffic: Traffic, families: Family[]): AsyncGenerator<NamedCells> {
    const { scope } = families[0]!;
    const { hasMoreKeys, ...subjects } = await this.subjectsOf(traffic, families[0]!);
    for await (const scoped of scopedEvents(traffic, scope, subjects)) {
      const { subject, events } = scoped;
      const capped = hasMoreKeys && subject === ABSENT_KEY;
      for (const { selectors, breakdowns } of events.length > 0 ? families : []) {
        const selection = await Selection.bySelectors(traffic, scoped, selectors);
        for (const breakdown of breakdowns) {
          const counts = await selection.counts(breakdown.attributes, MEASURES);
          yield { breakdown: nameOf(breakdown, 'counts'), subject, capped, cells: counts };
          if (!hasRevenue(scope) || !selection.hasRevenue) continue;
          const revenue = await selection.revenue(breakdown.attributes);
          yield { breakdown: nameOf(breakdown, 'revenue'), subject, capped, cells: revenue };
        }
      }
    }
  }

  private async *countFirstHours(traffic: Traffic): AsyncGenerator<NamedCells> {
    yield { breakdown: FIRST_HOUR, subject: '', cells: await countByFirstHour(traffic) };
  }

  /** The database chooses the keys of properties, because all parts of the day must count the same ones. */
  private async subjectsOf({ of }: Traffic, { scope }: Family): Promise<Subjects & { hasMoreKeys?: boolean }> {
    if (scope === 'rule') return { rules: await this.rules.dueOn(of.projectId, of.day) };
    if (scope !== 'prop') return {};
    const keys = await this.database.query<{ key: string }>(PROP_KEYS, [of.projectId, of.day]);
    const propKeys = [...keys.slice(0, MOST_PROP_KEYS).map(({ key }) => key), ABSENT_KEY];
    return { propKeys, hasMoreKeys: keys.length > MOST_PROP_KEYS };
  }

  private async store(traffic: Traffic, counted: AsyncIterable<NamedCells>): Promise<void> {
    const { projectId, day, part } = traffic.of;
    let rows: object[] = [];
    let waitingCells = 0;
    const flush = async (): Promise<void> => {
      if (rows.length > 0) await this.database.query(INSERT, [JSON.stringify(rows)]);
      [rows, waitingCells] = [[], 0];
    };
    for await (const { breakdown, subject, cells, capped = false } of counted) {
      const sorted = await sortedCells(cells);
      for (let start = 0; start < sorted.length; start += CELLS_PER_ROW) {
        const some = sorted.subarray(start, start + CELLS_PER_ROW);
        const key = {
          project_id: projectId,
          breakdown,
          subject,
          day,
          part: part * ROWS_PER_PART + start / CELLS_PER_ROW,
        };
        rows.push({ ...key, capped: capped || traffic.capped, ...packedRow(cells, some) });
        waitingCells += some.length;
        await pause();
        if (waitingCells >= CELLS_PER_ROW) await flush();
      }
    }
    await flush();
  }
}
