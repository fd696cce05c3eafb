import { Injectable } from '@nestjs/common';
import { notesOnGap, withoutEvents } from '../day-close/coverage.js';
import { ProjectDays } from '../day-close/project-days.js';
import { Problem } from '../platform/http/problem.js';
import type { Project } from '../projects/project.entity.js';
import { RulesService } from '../rules/rules.service.js';
import { certaintyOf } from '../stats/query/certainty.js';
import { JourneyReader } from './journey-reader.js';
import type { JourneysDto, JourneysQuery } from './journey.dto.js';
import { parsePoint } from './points.js';
import { MOST_STEPS } from './windows.js';

const MAY_REPEAT =
  "On days before the rule existed, a visit counts once for each of the rule's elements that it clicked, " +
  'so visits are upper bounds.';

const CAPPED = 'Some days had more distinct steps than are kept. The rarest are counted as "(other)".';

@Injectable()
export class JourneysService {
  constructor(
    private readonly reader: JourneyReader,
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
      const direction = end ? -1 : 1;
      const request = { projectId: project.id, days, rules, point, direction, length } as const;
      const { counter, mayRepeat, capped } = await this.reader.read(request);
      const items = await counter.mostTaken(limit);
      if (end) for (const { steps } of items) steps.reverse();
      const { totalVisits } = counter;
      const gap = point?.type === 'click' ? days.imported : withoutEvents(days.imported);
      const lacking = [
        ...(capped ? [CAPPED] : []),
        ...notesOnGap(gap, point?.type === 'click' ? 'clicks' : 'journeys'),
      ];
      const { exact, notes } = certaintyOf(mayRepeat ? [MAY_REPEAT] : [], lacking);
      return { from: days.from, to: days.to, items, totalVisits, exact, notes };
    });
  }
}
