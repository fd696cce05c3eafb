import { Injectable } from '@nestjs/common';
import { addDays, countDays, hoursOf, wallClock, type ZonedProject } from '../day-close/calendar.js';
import { withoutEvents } from '../day-close/coverage.js';
import { ProjectDays, type ReportDays } from '../day-close/project-days.js';
import { Clock } from '../platform/clock.js';
import type { ProblemDto } from '../platform/http/problem.dto.js';
import { Problem } from '../platform/http/problem.js';
import type { RuleState } from '../rules/rule.kind.js';
import { RulesService } from '../rules/rules.service.js';
import type { PanelDto } from './query/panel.dto.js';
import { type PeriodQuestion, PeriodReader } from './query/period-reader.js';
import type { QueryDto, QueryResultDto } from './query/query.dto.js';
import { dimensionsOf, type Filter, isTime } from './query/question.js';
import { passes } from './query/time-buckets.js';
import { canonicalFilter, toReading } from './query/to-reading.js';
import { refuseUnlessKept } from './query/what-combines.js';
import { findBreakdown } from './totals/breakdowns.js';
import { countsVisits } from './totals/measures.js';
import { askedColumns } from './totals/reading-sql.js';
import type { Reading } from './totals/reading.js';

const DAY_MS = 86_400_000;
const NOT_CUT =
  'The period before cannot be cut at the current hour for this question, so its last day is whole while today is not.';
const TIME_FILTERED = 'The period before cannot be compared under a filter on time. Choose the days by their range.';

/** Whether the totals by hour can give this reading for a part of a day. */
function canBeCut(reading: Reading): boolean {
  const columns = askedColumns(reading);
  if (reading.scope === 'rule') return false;
  if (columns.length === 0 || columns.includes('hour')) return true;
  const addsUp = reading.measures.every((measure) => measure !== 'visitors' && !countsVisits(measure, reading));
  return addsUp && findBreakdown(reading.scope, [...columns, 'hour']) !== undefined;
}

/** The one query model behind the API, the tools and widgets. */
@Injectable()
export class StatsService {
  constructor(
    private readonly clock: Clock,
    private readonly days: ProjectDays,
    private readonly rules: RulesService,
    private readonly periods: PeriodReader,
  ) {}

  query(project: ZonedProject, input: QueryDto): Promise<QueryResultDto> {
    refuseUnlessKept(input);
    return this.days.read(project, input, (days) => this.answer(project, input, days));
  }

  /** For a page that cannot know what its reader's filters allow, so that being refused is no error. */
  async panel(project: ZonedProject, input: QueryDto): Promise<PanelDto> {
    try {
      return { answer: await this.query(project, input) };
    } catch (error) {
      const isRefusal = error instanceof Problem && ['not_kept', 'missing_reference'].includes(error.code);
      if (!isRefusal) throw error;
      return { refusal: error.toJSON() as ProblemDto };
    }
  }

  /** For several questions on the same days, inside `ProjectDays.read`. Each must pass `refuseUnlessKept`. */
  async answer(project: ZonedProject, input: QueryDto, days: ReportDays): Promise<QueryResultDto> {
    const filters = (input.filters ?? []).map(canonicalFilter);
    const question: PeriodQuestion = {
      project,
      metrics: [...new Set(input.metrics)],
      groupBy: [...new Set(input.groupBy)],
      filters,
      limit: input.limit,
      compare: input.compare,
      rules: dimensionsOf(input).includes('rule') ? await this.rulesUnder(project, filters) : [],
    };
    const result: QueryResultDto = await this.periods.read(question, days);
    if (input.compare) await this.addPrevious(result, question, days);
    if (question.groupBy.includes('rule')) {
      const shown = new Set([...result.rows, ...(result.previous?.rows ?? [])].map(({ rule }) => rule));
      result.ruleNames = Object.fromEntries(
        question.rules.filter(({ id }) => shown.has(id)).map(({ id, name }) => [id, name]),
      );
    }
    return result;
  }

  private async rulesUnder(project: ZonedProject, filters: Filter[]): Promise<RuleState[]> {
    const all = await this.rules.all(project.id);
    const onRules = filters
      .filter(({ field }) => field === 'rule')
      .map((filter) => ({ ...filter, value: filter.value?.toLowerCase() ?? null }));
    for (const { op, value } of onRules) {
      if ((op === 'equals' || op === 'notEquals') && value !== null && !all.some(({ id }) => id === value)) {
        throw new Problem('missing_reference', 'A filter on rule holds the id of a rule. List the rules to find it.');
      }
    }
    return all.filter(({ id }) => onRules.every((filter) => passes(id, filter)));
  }

  private async addPrevious(result: QueryResultDto, question: PeriodQuestion, days: ReportDays): Promise<void> {
    const { project, filters } = question;
    const declineBecause = (note: string): void => {
      result.previous = null;
      result.notes.push(note);
    };
    if (filters.some(({ field }) => isTime(field))) return declineBecause(TIME_FILTERED);

    const range = { from: addDays(days.from, -countDays(days)), to: addDays(days.from, -1) };
    const before = await this.days.within(project, range, days.today);
    const endsToday = days.to === days.today;
    const hasHours = !withoutEvents(before.imported).some((imported) => imported.days.includes(range.to));
    const cut =
      endsToday && hasHours && canBeCut(toReading(project.id, question, before))
        ? { day: range.to, hour: this.sameHourOn(range.to, project.timezone) / 60_000 }
        : undefined;
    if (endsToday && !cut) result.notes.push(NOT_CUT);
    try {
      const previous = await this.periods.read(question, before, cut);
      result.previous = { ...previous, lastHour: cut ? new Date(cut.hour * 60_000).toISOString() : null };
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== 'not_kept') throw error;
      declineBecause('The period before cannot be compared: it has days before the rule existed.');
    }
  }

  /** The last hour of the day that starts no later, by the local clock, than the time is now. */
  private sameHourOn(day: string, timezone: string): number {
    const timeOfDay = (instant: number): number => wallClock(instant, timezone) % DAY_MS;
    const now = timeOfDay(this.clock.now().getTime());
    const hours = hoursOf({ from: day, to: day }, timezone);
    return hours.findLast((hour) => timeOfDay(hour) <= now) ?? hours[0] ?? 0;
  }
}
