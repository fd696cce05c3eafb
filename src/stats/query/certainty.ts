import type { ReportDto } from './query.dto.js';

type Certainty = Pick<ReportDto, 'exact' | 'notes' | 'upperBounds'>;

/** How sure a report is, from its notes on figures that may be too high and on days that it lacks. */
export function certaintyOf(tooHigh: string[], lacking: string[] = []): Certainty {
  const notes = [...new Set([...tooHigh, ...lacking])];
  return { exact: notes.length === 0, notes, upperBounds: tooHigh.length > 0 || undefined };
}

/** How sure a report is that is put together from others. */
export function jointCertainty(parts: Certainty[]): Certainty {
  return {
    exact: parts.every(({ exact }) => exact),
    notes: [...new Set(parts.flatMap(({ notes }) => notes))],
    upperBounds: parts.some(({ upperBounds }) => upperBounds) || undefined,
  };
}
