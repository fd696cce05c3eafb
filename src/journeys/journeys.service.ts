import { Injectable } from '@nestjs/common';
import { notesOnGap, withoutEvents } from '../day-close/coverage.js';
import { ProjectDays } from '../day-close/project-days.js';
import { SqlValues } from '../day-close/sql-values.js';
import { Database } from '../platform/database/database.js';
import { Problem } from '../platform/http/problem.js';
import type { Project } from '../projects/project.entity.js';
import { RulesService } from '../rules/rules.service.js';
import type { JourneysDto, JourneysQuery, JourneyStepDto } from './journey.dto.js';
import { journeysSql } from './journeys-sql.js';
import { parsePoint } from './points.js';
import { MOST_STEPS } from './walks-sql.js';

interface Found {
  journeys: { labels: number[]; visits: number }[];
  names: Record<number, JourneyStepDto>;
  totalVisits: number;
  mayRepeat: boolean;
  capped: boolean;
}

const MAY_REPEAT =
  "On days before the rule existed, a visit counts once for each of the rule's elements that it clicked, " +
  'so visits are upper bounds.';

const CAPPED = 'Some days had more distinct steps than are kept. The rarest are counted as "(other)".';

@Injectable()
export class JourneysService {
  constructor(
    private readonly database: Database,
    private readonly days: ProjectDays,
    private readonly rules: RulesService,
  ) {}

  async report(project: Project, query: JourneysQuery): Promise<JourneysDto> {
    const { start, end, steps: length = MOST_STEPS, limit = 100 } = query;
    if (start && end) throw Problem.invalid({ field: 'end', message: 'cannot be given together with start' });

    return this.days.read(project, query, async (days) => {
      const rules = await this.rules.all(project.id);
      const pointText = end || start;
      const point = pointText ? parsePoint(pointText, end ? 'end' : 'start', rules, project) : undefined;
      const values = new SqlValues();
      const direction = end ? -1 : 1;
      const sql = journeysSql({ projectId: project.id, days, rules, point, direction, length, limit }, values);
      const [found] = await this.database.query<Found>(sql, values.values);
      const { journeys, names, totalVisits, mayRepeat, capped } = found as Found;

      const ruleNames = new Map(rules.map(({ id, name }) => [id, name]));
      const stepOf = (label: number): JourneyStepDto => {
        const { type, name } = names[label] as JourneyStepDto;
        return type === 'rule' ? { type, name: ruleNames.get(name) as string, ruleId: name } : { type, name };
      };
      const items = journeys.map(({ labels, visits }) => ({
        steps: (end ? labels.toReversed() : labels).map(stepOf),
        visits,
      }));
      const notes = [...(mayRepeat ? [MAY_REPEAT] : []), ...(capped ? [CAPPED] : [])];
      const gap = point?.type === 'click' ? days.imported : withoutEvents(days.imported);
      notes.push(...notesOnGap(gap, point?.type === 'click' ? 'clicks' : 'journeys'));
      return { from: days.from, to: days.to, items, totalVisits, exact: notes.length === 0, notes };
    });
  }
}
