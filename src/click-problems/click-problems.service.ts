import { Injectable } from '@nestjs/common';
import type { Day } from '../day-close/calendar.js';
import { notesOnGap } from '../day-close/coverage.js';
import { ProjectDays } from '../day-close/project-days.js';
import type { RangeDto } from '../day-close/range.dto.js';
import { invalidCursor } from '../platform/http/page.js';
import { Problem } from '../platform/http/problem.js';
import type { Project } from '../projects/project.entity.js';
import { type ItemStore, ItemStores } from '../setup-runs/items/item-store.js';
import { certaintyOf } from '../stats/query/certainty.js';
import { rankedPage } from '../stats/reports/ranked-page.js';
import type {
  ClickProblemDetailsDto,
  ClickProblemPageDto,
  ClickProblemsQuery,
  ProblemStatusDto,
  SetStatusDto,
} from './click-problem.dto.js';
import { describeProblem, isReopened, problemName, sharesOf } from './describe-problem.js';
import { MAX_PROBLEMS_A_DAY, type ProblemDay } from './problem-days-sql.js';
import type { ProblemStatus } from './problem-status.entity.js';
import { CLICK_PROBLEM, type StatusState, UNDECIDED } from './problem-status.kind.js';
import { ProblemTotals } from './problem-totals.js';

const BEFORE_ALL_DAYS = '1970-01-01';
const CAPPED = `A day had over ${MAX_PROBLEMS_A_DAY} different problems. Its rarest count as "(other)", so others may have more clicks than shown.`;

type History = [ProblemDay, ...ProblemDay[]];

@Injectable()
export class ClickProblemsService {
  private readonly statuses: ItemStore<ProblemStatus>;

  constructor(
    stores: ItemStores,
    private readonly days: ProjectDays,
    private readonly totals: ProblemTotals,
  ) {
    this.statuses = stores.register(CLICK_PROBLEM);
  }

  list(
    project: Project,
    { status, trend, limit, cursor = '0', ...range }: ClickProblemsQuery,
  ): Promise<ClickProblemPageDto> {
    if (!/^\d{1,9}$/.test(cursor)) throw invalidCursor();
    return this.days.read(project, range, async (days) => {
      const decisions = new Map((await this.statuses.all(project.id)).map((decision) => [decision.id, decision]));
      const reopened = await this.reopenedAmong(project, [...decisions.values()], days.today);
      const ranked = await this.totals.rank(project.id, days);
      const wanted = ranked.filter(
        ({ id }) =>
          !status || (decisions.get(id)?.status ?? 'open') === status || (status === 'open' && reopened.has(id)),
      );

      const { rows, nextCursor } = rankedPage({ limit, cursor }).cut(wanted);
      const histories = await this.totals.daysOf(
        project.id,
        days,
        rows.map(({ id }) => id),
      );
      const items = [...histories].map(([id, history]) => {
        const problem = describeProblem(history.at(-1) as ProblemDay, history, decisions.get(id), reopened.has(id));
        return trend ? problem : { ...problem, trend: undefined };
      });
      const notes = [...(ranked.some(({ capped }) => capped) ? [CAPPED] : []), ...notesOnGap(days.imported, 'clicks')];
      return { items, nextCursor, from: days.from, to: days.to, ...certaintyOf([], notes) };
    });
  }

  get(project: Project, id: string, range: RangeDto): Promise<ClickProblemDetailsDto> {
    return this.days.read(project, range, async ({ from, to, today }) => {
      const history = await this.historyOf(project, id, today);
      const [decision] = await this.statuses.find(project.id, [id]);
      const inRange = history.filter(({ day }) => from <= day && day <= to);
      const latest = history.at(-1) as ProblemDay;
      return {
        ...describeProblem(latest, inRange, decision, isReopened(decision?.fixed, history)),
        firstDay: history[0].day,
        lastDay: latest.day,
        message: history.findLast(({ message }) => message)?.message ?? null,
        pages: sharesOf(inRange, 'pages'),
        browsers: sharesOf(inRange, 'browsers'),
        devices: sharesOf(inRange, 'devices'),
      };
    });
  }

  setStatus(project: Project, id: string, input: SetStatusDto): Promise<ProblemStatusDto> {
    return this.days.read(project, {}, async ({ today }) => {
      const history = await this.historyOf(project, id, today);
      const [stored] = await this.statuses.find(project.id, [id]);
      const earlier = stored ?? UNDECIDED;

      const { status } = input;
      const note = input.note === undefined ? earlier.note : input.note || null;
      const stillFixed = isReopened(earlier.fixed, history) ? null : earlier.fixed;
      const fixedNow = { day: today, clicksThatDay: history.find(({ day }) => day === today)?.clicks ?? 0 };
      const fixed = status === 'fixed' ? (stillFixed ?? fixedNow) : null;

      if (stored) await this.statuses.update(project.id, id, { status, note, fixed });
      else if (status !== 'open' || note)
        await this.statuses.create(project, { name: problemName(history[0]), status, note, fixed }, id);
      return { id, status, note, reopened: false };
    });
  }

  private async historyOf(project: Project, id: string, today: Day): Promise<History> {
    const days = await this.days.within(project, { from: BEFORE_ALL_DAYS, to: today }, today);
    const history = (await this.totals.daysOf(project.id, days, [id])).get(id);
    if (history?.length) return history as History;
    throw new Problem('not_found', `This project has no click problem ${id}. List its click problems to find the id.`);
  }

  /** Whatever a report's range is, a problem is reopened by any click up to now. */
  private async reopenedAmong(project: Project, decisions: StatusState[], today: Day): Promise<Set<string>> {
    const [from] = decisions.flatMap(({ fixed }) => fixed?.day ?? []).sort();
    if (!from) return new Set();
    const fixed = decisions.filter((decision) => decision.fixed);
    const days = await this.days.within(project, { from, to: today }, today);
    const histories = await this.totals.daysOf(
      project.id,
      days,
      fixed.map(({ id }) => id),
    );
    return new Set(fixed.filter((one) => isReopened(one.fixed, histories.get(one.id) ?? [])).map(({ id }) => id));
  }
}
