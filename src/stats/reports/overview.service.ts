import { Injectable } from '@nestjs/common';
import { countDays } from '../../day-close/calendar.js';
import { ProjectDays } from '../../day-close/project-days.js';
import type { Project } from '../../projects/project.entity.js';
import { jointCertainty } from '../query/certainty.js';
import type { QueryDto, Row } from '../query/query.dto.js';
import { METRICS } from '../query/question.js';
import { StatsService } from '../stats.service.js';
import type { OverviewDto, OverviewQueryDto, SummaryDto } from './reports.dto.js';

type WarningSource = (project: Project) => Promise<string[]>;

const SUMMARY = METRICS.filter((metric) => metric !== 'conversionRate');
const MOST_DAYS_SHOWN = 92;

@Injectable()
export class OverviewService {
  private readonly warningSources: WarningSource[] = [];

  constructor(
    private readonly days: ProjectDays,
    private readonly stats: StatsService,
  ) {}

  /** Lets a feature say in the overview that the figures are distorted, and how to fix that. */
  warnWith(source: WarningSource): void {
    this.warningSources.push(source);
  }

  get(project: Project, { limit, ...range }: OverviewQueryDto): Promise<OverviewDto> {
    return this.days.read(project, range, async (days) => {
      const summary = await this.stats.answer(project, { metrics: SUMMARY, compare: true }, days);
      const answers = [summary];
      const rowsOf = async (query: QueryDto): Promise<Row[]> => {
        const answer = await this.stats.answer(project, query, days);
        answers.push(answer);
        return answer.rows;
      };
      const length = countDays(days);
      const unit = length === 1 ? 'hour' : length <= MOST_DAYS_SHOWN ? 'day' : 'month';
      const lists = {
        series: await rowsOf({ metrics: ['visitors', 'pageviews'], groupBy: [unit] }),
        pages: await rowsOf({ metrics: ['visitors', 'pageviews'], groupBy: ['path'], limit }),
        sources: await rowsOf({ metrics: ['visitors'], groupBy: ['source'], limit }),
        countries: await rowsOf({ metrics: ['visitors'], groupBy: ['country'], limit }),
        devices: await rowsOf({ metrics: ['visitors'], groupBy: ['device'], limit }),
        events: await rowsOf({ metrics: ['events', 'visitors'], groupBy: ['event'], limit }),
      };
      const warnings: string[] = [];
      for (const source of this.warningSources) warnings.push(...(await source(project)));
      return {
        from: days.from,
        to: days.to,
        totals: summary.rows[0] as unknown as SummaryDto,
        previous: summary.previous?.rows[0] as unknown as SummaryDto,
        unit,
        ...lists,
        ...jointCertainty(answers),
        warnings,
      };
    });
  }
}
