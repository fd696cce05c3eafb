import { Injectable } from '@nestjs/common';
import { DayClose } from '../../day-close/day-close.js';
import { pause } from '../../day-close/traffic/pause.js';
import type { Traffic } from '../../day-close/traffic/traffic.js';
import { Database, prepared } from '../../platform/database/database.js';
import { FAMILIES, type Family, hasRevenue, nameOf } from './breakdowns.js';
import { CountedRules } from './counted-rules.js';
import { countByFirstHour, FIRST_HOUR } from './first-hours.js';
import { MEASURES } from './measures.js';
import { type NamedCells, PackedRows, sortedCells } from './packed-rows.js';
import { CELLS_PER_ROW } from './packing-sql.js';
import { Selection } from './selection.js';
import { ABSENT_KEY, scopedEvents, type Subjects } from './subjects.js';
import { ValueCap } from './value-cap.js';

const MOST_PROP_KEYS = 50;
const ROWS_A_STATEMENT = 200;

const PROP_KEYS = prepared(`
  SELECT key FROM open_event, jsonb_object_keys(props) AS key
  WHERE project_id = $1 AND day = $2 AND props IS NOT NULL AND key <> '${ABSENT_KEY}'
  GROUP BY key ORDER BY count(*) DESC, key LIMIT ${MOST_PROP_KEYS + 1}`);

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
      const capped = hasMoreKeys === true && subject === ABSENT_KEY;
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
    yield { breakdown: FIRST_HOUR, subject: '', capped: false, cells: await countByFirstHour(traffic) };
  }

  /** The database chooses the keys of properties, because all parts of the day must count the same ones. */
  private async subjectsOf({ of }: Traffic, { scope }: Family): Promise<Subjects & { hasMoreKeys?: boolean }> {
    if (scope === 'rule') return { rules: await this.rules.dueOn(of.projectId, of.day) };
    if (scope !== 'prop') return {};
    const keys = await this.database.query<{ key: string }>(PROP_KEYS, [of.projectId, of.day]);
    const propKeys = [...keys.slice(0, MOST_PROP_KEYS).map(({ key }) => key), ABSENT_KEY];
    return { propKeys, hasMoreKeys: keys.length > MOST_PROP_KEYS };
  }

  private async store({ of, capped }: Traffic, counted: AsyncIterable<NamedCells>): Promise<void> {
    let rows = new PackedRows(of);
    const flush = async (): Promise<void> => {
      if (rows.length > 0) await this.database.query(...rows.insertion());
      rows = new PackedRows(of);
    };
    for await (const named of counted) {
      named.capped ||= capped;
      const sorted = await sortedCells(named.cells);
      for (let start = 0; start < sorted.length; start += CELLS_PER_ROW) {
        rows.add(named, start / CELLS_PER_ROW, sorted.subarray(start, start + CELLS_PER_ROW));
        await pause();
        if (rows.cellCount >= CELLS_PER_ROW || rows.length === ROWS_A_STATEMENT) await flush();
      }
    }
    await flush();
  }
}
