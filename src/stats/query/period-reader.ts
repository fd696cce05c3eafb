import { Injectable } from '@nestjs/common';
import { addDays, type Day, type ZonedProject } from '../../day-close/calendar.js';
import type { ReportDays } from '../../day-close/project-days.js';
import { Database, prepared } from '../../platform/database/database.js';
import type { RuleState } from '../../rules/rule.kind.js';
import { CountedRules, ruleKey } from '../totals/counted-rules.js';
import { difference } from '../totals/reading-sql.js';
import type { Reading, Totals, TotalsRow } from '../totals/reading.js';
import { NOTES, notesOn, TotalsReader } from '../totals/totals-reader.js';
import { certaintyOf } from './certainty.js';
import { ImportedGaps } from './imported-gaps.js';
import { FORMULAS } from './metrics.js';
import { orderRows } from './order-rows.js';
import { MOST_ROWS, type PeriodDto, type Row } from './query.dto.js';
import { dimensionsOf, isGoal, isTime, narrow, PAGE_DIMENSIONS, type Question } from './question.js';
import { seriesKeys } from './time-buckets.js';
import { toReading } from './to-reading.js';
import { notKept } from './what-combines.js';

const DEFAULT_ROWS = 100;
const NO_EVENT_IS_BOTH = 'A rule matches clicks, so no custom event matches it. A funnel counts who did both.';

const FIRST_DAY = prepared(
  `SELECT day FROM project_day WHERE project_id = $1 AND state <> 'importing' ORDER BY day LIMIT 1`,
);

export interface PeriodQuestion extends Required<Question> {
  project: ZonedProject;
  /** Those that the filters let through, if the question is about rules. */
  rules: RuleState[];
  limit?: number;
  compare?: boolean;
}

type Found = Pick<TotalsRow, 'keys'> & Partial<TotalsRow>;

/** Answers a question for one range of days. */
@Injectable()
export class PeriodReader {
  constructor(
    private readonly database: Database,
    private readonly totals: TotalsReader,
    private readonly countedRules: CountedRules,
  ) {}

  async read(question: PeriodQuestion, range: ReportDays, cut?: Reading['cut']): Promise<PeriodDto> {
    const gaps = new ImportedGaps(question, range, question.project.timezone);
    const { days } = gaps;
    const { metrics, groupBy } = question;
    const dimensions = dimensionsOf(question);
    const isEmpty = dimensions.includes('rule') && dimensions.includes('event');
    const limit = question.limit ?? (groupBy.some(isTime) ? MOST_ROWS : DEFAULT_ROWS);
    const emptyRows = this.emptyRows(question, days, cut);

    const reading = { ...toReading(question.project.id, question, days), cut };
    if (reading.scope === 'rule') reading.rules = await this.countedAmong(question, reading, days);
    if (isEmpty) Object.assign(reading, { closed: [], open: [] });
    const by = FORMULAS[metrics[0] ?? 'visitors'].sql;
    if (by && groupBy.length > 0 && !groupBy.some(isTime)) reading.top = { by, limit: limit + 1 };

    const totals = await this.totals.counts(reading);
    const revenue = metrics.includes('revenue') ? await this.totals.revenue(reading) : undefined;
    const base = metrics.includes('conversionRate') ? await this.withoutGoal(question, days, cut) : undefined;
    const baseVisitors = new Map(base?.rows.map(({ keys, visitors }) => [JSON.stringify(keys), visitors]));

    const toRow = (found: Found): Row => {
      const row: Row = Object.fromEntries(groupBy.map((dimension, index) => [dimension, found.keys[index] ?? null]));
      for (const metric of metrics) row[metric] = FORMULAS[metric].value?.(found) ?? null;
      if (revenue) row.revenue = revenue.get(JSON.stringify(found.keys)) ?? {};
      if (base) {
        const all = baseVisitors.get(
          JSON.stringify(found.keys.filter((_, index) => !isGoal(groupBy[index] as string))),
        );
        row.conversionRate = all ? Math.min(1, (found.visitors ?? 0) / all) : null;
      }
      return gaps.blank(row);
    };
    const byKeys = new Map([...emptyRows, ...totals.rows].map((found) => [JSON.stringify(found.keys), found]));
    const rows = orderRows(withRuleIds([...byKeys.values()].map(toRow), question), question);

    const tooHigh = [...notesOn(totals), ...(base ? notesOn(base) : []), ...(gaps.upperBounds ? [NOTES.merged] : [])];
    return {
      from: days.from,
      to: days.to,
      rows: rows.slice(0, limit),
      truncated: rows.length > limit,
      firstDay:
        question.compare || groupBy.some(isTime) ? await this.laterFirstDay(question.project, range) : undefined,
      ...certaintyOf(tooHigh, gaps.notes),
      ...(isEmpty && { notes: [NO_EVENT_IS_BOTH] }),
    };
  }

  private async laterFirstDay({ id }: ZonedProject, { from, closed, open }: ReportDays): Promise<Day | undefined> {
    if (closed[0] === from || open[0] === from) return undefined;
    const [first] = await this.database.query<{ day: Day }>(FIRST_DAY, [id]);
    return first && first.day > from ? first.day : undefined;
  }

  /** A series has its empty buckets, and a question without groups has its one row. */
  private emptyRows({ groupBy, filters, project }: PeriodQuestion, days: ReportDays, cut: Reading['cut']): Found[] {
    if (!groupBy.every(isTime)) return [];
    if (groupBy.length === 0) return [{ keys: [] }];
    const hourIndex = groupBy.indexOf('hour');
    return seriesKeys(days, groupBy, filters, project.timezone)
      .filter((keys) => !cut || hourIndex < 0 || Date.parse(keys[hourIndex] as string) <= cut.hour * 60_000)
      .map((keys) => ({ keys }));
  }

  private withoutGoal(question: PeriodQuestion, days: ReportDays, cut: Reading['cut']): Promise<Totals> {
    const rest = narrow(question, (dimension) => !isGoal(dimension));
    return this.totals.counts({ ...toReading(question.project.id, { metrics: ['visitors'], ...rest }, days), cut });
  }

  private async countedAmong(question: PeriodQuestion, reading: Reading, range: ReportDays): Promise<Reading['rules']> {
    const days = [...reading.closed, ...reading.open];
    const rules = await this.countedRules.among(question.project.id, question.rules, days);
    const other = dimensionsOf(question).find(
      (dimension) => dimension !== 'rule' && !PAGE_DIMENSIONS.includes(dimension),
    );
    const lastUncounted =
      other &&
      rules
        .flatMap((rule) => difference(days, rule.days))
        .sort()
        .at(-1);
    if (!lastUncounted) return rules;

    const since = { ...narrow(question, () => true), from: addDays(lastUncounted, 1), to: range.to };
    throw notKept('On the days before a rule existed, it combines only with a page', [
      ...(since.from <= since.to ? [since] : []),
      narrow(question, (dimension) => dimension !== other),
    ]);
  }
}

/** Totals know a rule by its conditions, which several rules may share. */
function withRuleIds(rows: Row[], { groupBy, rules }: PeriodQuestion): Row[] {
  if (!groupBy.includes('rule')) return rows;
  const idsByKey = new Map<unknown, string[]>();
  for (const { id, conditions } of rules) {
    const key = ruleKey(conditions);
    idsByKey.set(key, [...(idsByKey.get(key) ?? []), id]);
  }
  return rows.flatMap((row) => (idsByKey.get(row.rule) ?? []).map((rule) => ({ ...row, rule })));
}
