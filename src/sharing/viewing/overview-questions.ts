import { Problem } from '../../platform/http/problem.js';
import type { QueryDto } from '../../stats/query/query.dto.js';
import { dimensionsOf, isProp, isTime } from '../../stats/query/question.js';

const LONGEST_LIST = 500;

function whyNotAsked(question: QueryDto): string | undefined {
  const { metrics, groupBy = [], filters = [], limit = 0 } = question;
  const dimensions = dimensionsOf(question);
  if (groupBy.length > 1) return 'groups by one dimension at a time';
  if (filters.some(({ field }) => isTime(field))) return 'chooses days by their range, not by a filter';
  if (limit > LONGEST_LIST) return `lists at most ${LONGEST_LIST} rows`;
  if (metrics.includes('clicks') && !dimensions.includes('rule')) return 'counts only the clicks that a rule names';
  if (metrics.includes('events') && !dimensions.some((dimension) => dimension === 'event' || isProp(dimension))) {
    return 'counts events only by their name or a property';
  }
  return undefined;
}

/** The overview asks for totals, a series or one ranking, under the filters that its reader sets. */
export function asOverviewAsks(question: QueryDto): QueryDto {
  const reason = whyNotAsked(question);
  if (reason) throw new Problem('forbidden', `This link answers only what the overview asks, which ${reason}.`);
  return question;
}
