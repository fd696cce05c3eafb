import { type Day, localDay } from '../../day-close/calendar.js';
import { type Coverage, type CoveredDays, type CoveredTotals, notesOnGap } from '../../day-close/coverage.js';
import type { ReportDays } from '../../day-close/project-days.js';
import { type Column, findBreakdown } from '../totals/breakdowns.js';
import { askedColumns, difference } from '../totals/reading-sql.js';
import type { Reading } from '../totals/reading.js';
import { FORMULAS } from './metrics.js';
import type { Row } from './query.dto.js';
import { dimensionsOf, isGoal, isTime, type Metric, narrow, type Question } from './question.js';
import { bucketsOf } from './time-buckets.js';
import { toReading } from './to-reading.js';

const RATES: Metric[] = ['bounceRate', 'visitSeconds', 'conversionRate'];
const inWords = (name: string): string => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
const isZero = (figure: Row[string] | undefined): boolean =>
  typeof figure === 'object' && figure !== null ? Object.keys(figure).length === 0 : figure === 0;
const anyOf = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** The day's totals that the reading would read, if it has them. */
export function totalsFor({ hasEvents, totals }: Coverage, reading: Reading): CoveredTotals | undefined {
  const asked = askedColumns(reading);
  return totals.find(
    ({ scope, columns }) =>
      scope === reading.scope &&
      asked.every((column) => columns.includes(column)) &&
      (hasEvents || findBreakdown(reading.scope, columns as Column[]) === findBreakdown(reading.scope, asked)),
  );
}

/** What the imported days of a range cannot answer of a question. */
export class ImportedGaps {
  /** Without the days that do not have the question's dimensions. */
  readonly days: ReportDays;
  readonly notes: string[];
  readonly upperBounds: boolean;
  /** For each metric, the time buckets that have a day without it. */
  private readonly unknown = new Map<Metric, Set<string>>();
  /** The same, where that day adds to one side of a rate only. */
  private readonly skewed = new Map<Metric, Set<string>>();

  constructor(
    private readonly question: Required<Question>,
    days: ReportDays,
    private readonly timezone: string,
  ) {
    const reading = toReading('', question, days);
    const base = toReading('', { ...question, ...narrow(question, (dimension) => !isGoal(dimension)) }, days);
    const asked = new Set(days.imported.length > 0 ? reading.closed : []);
    const imported = days.imported
      .map(({ coverage, days }) => ({ coverage, days: days.filter((day) => asked.has(day)) }))
      .filter(({ days }) => days.length > 0);
    const blind = imported.filter(({ coverage }) => !totalsFor(coverage, reading));
    const read = imported.filter((some) => !blind.includes(some));

    const has = (coverage: Coverage, metric: Metric): boolean =>
      metric !== 'revenue' &&
      (metric === 'conversionRate' ? [reading, base] : [reading]).every((one) =>
        FORMULAS[metric].measures.every((measure) => totalsFor(coverage, one)?.measures.includes(measure)),
      );
    const without = (metric: Metric): CoveredDays[] => read.filter(({ coverage }) => !has(coverage, metric));
    for (const metric of question.metrics) {
      this.unknown.set(metric, this.bucketsWith([...blind, ...without(metric)]));
      if (RATES.includes(metric)) this.skewed.set(metric, this.bucketsWith(without(metric)));
    }

    const lacking = question.metrics.filter((metric) => without(metric).length > 0);
    const dimensions = dimensionsOf(question).map(inWords).join(' and ');
    const by = dimensions && ` by ${dimensions}`;
    this.notes = [
      ...notesOnGap(blind, dimensions ? `figures${by}` : 'totals'),
      ...notesOnGap(lacking.flatMap(without), anyOf.format(lacking.map(inWords)) + by),
    ];
    this.upperBounds = read.some(({ coverage }) =>
      totalsFor(coverage, reading)?.upperBounds?.some((bounded) =>
        question.metrics.some(
          (metric) => has(coverage, metric) && FORMULAS[metric].measures.some((one) => one === bounded),
        ),
      ),
    );
    this.days = {
      ...days,
      closed: difference(
        days.closed,
        blind.flatMap(({ days }) => days),
      ),
    };
  }

  /** Puts `null` where a figure would be a zero that nobody counted, or a rate of unlike days. */
  blank(row: Row): Row {
    if (this.notes.length === 0) return row;
    const dayOf = (hour: string): Day => localDay(Date.parse(hour), this.timezone);
    const bucket = this.units().map((unit) => (unit === 'hour' ? dayOf(row.hour as string) : (row[unit] as string)));
    for (const metric of this.question.metrics) {
      const doubtful = isZero(row[metric]) ? this.unknown : this.skewed;
      if (doubtful.get(metric)?.has(bucket.join())) row[metric] = null;
    }
    return row;
  }

  private units(): string[] {
    return this.question.groupBy.filter(isTime);
  }

  private bucketsWith(gap: CoveredDays[]): Set<string> {
    const keyOf = (day: Day): string =>
      this.units()
        .map((unit) => bucketsOf(day)[unit] ?? day)
        .join();
    return new Set(gap.flatMap(({ days }) => days.map(keyOf)));
  }
}
