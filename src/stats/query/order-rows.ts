import type { Row } from './query.dto.js';
import { isTime, type Question } from './question.js';

/** Currencies cannot be compared, so revenue ranks by its plain amounts. */
function sizeOf(value: Row[string] | undefined): number {
  if (typeof value === 'number') return value;
  return value ? Object.values(value).reduce((sum: number, amount) => sum + Number(amount), 0) : -Number.MAX_VALUE;
}

function compareText(one: Row[string] | undefined, other: Row[string] | undefined): number {
  if (one === other) return 0;
  return one === null || (other !== null && (one as string) > (other as string)) ? 1 : -1;
}

/** In order of time, then largest first by the first metric, then by name. */
export function orderRows(rows: Row[], { metrics: [first = 'visitors'], groupBy }: Required<Question>): Row[] {
  const by = (dimensions: string[], one: Row, other: Row): number =>
    dimensions.reduce((order, dimension) => order || compareText(one[dimension], other[dimension]), 0);
  const times = groupBy.filter(isTime);
  return rows.sort(
    (one, other) => by(times, one, other) || sizeOf(other[first]) - sizeOf(one[first]) || by(groupBy, one, other),
  );
}
