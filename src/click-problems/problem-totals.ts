import { Injectable } from '@nestjs/common';
import type { ProjectDay } from '../day-close/calendar.js';
import { DayClose } from '../day-close/day-close.js';
import type { ReportDays } from '../day-close/project-days.js';
import { SqlValues } from '../day-close/sql-values.js';
import { Database } from '../platform/database/database.js';
import { countProblemsSql, PROBLEM_DAY_COLUMNS, type ProblemDay, problemDaysSql } from './problem-days-sql.js';

/** Keeps and reads the daily totals of click problems. Read inside `ProjectDays.read`. */
@Injectable()
export class ProblemTotals {
  constructor(
    private readonly database: Database,
    close: DayClose,
  ) {
    close.register({ name: 'click problems', tables: ['click_problem_day'], finish: (day) => this.store(day) });
  }

  /** Every problem of the days, those with the most visitors first. */
  rank(projectId: string, days: ReportDays): Promise<Pick<ProblemDay, 'id' | 'capped'>[]> {
    const values = new SqlValues();
    return this.database.query(
      `SELECT id, capped FROM ${problemDaysSql(projectId, days, values)}
       GROUP BY 1, 2 ORDER BY sum(visitors) DESC, sum(clicks) DESC, id`,
      values.values,
    );
  }

  /** Each problem's days, oldest first. */
  async daysOf(projectId: string, days: ReportDays, ids: string[]): Promise<Map<string, ProblemDay[]>> {
    const byId = new Map(ids.map((id): [string, ProblemDay[]] => [id, []]));
    if (ids.length === 0) return byId;
    const values = new SqlValues();
    const sql = `SELECT * FROM ${problemDaysSql(projectId, days, values)} WHERE id = ANY(${values.add(ids, 'uuid[]')}) ORDER BY day`;
    for (const row of await this.database.query<ProblemDay>(sql, values.values)) byId.get(row.id)?.push(row);
    return byId;
  }

  private store(day: ProjectDay): Promise<unknown> {
    const values = new SqlValues();
    return this.database.query(
      `INSERT INTO click_problem_day (project_id, ${PROBLEM_DAY_COLUMNS})
       SELECT ${values.add(day.projectId, 'uuid')}, * FROM (${countProblemsSql(day.projectId, [day.day], values)}) counted`,
      values.values,
    );
  }
}
