import { visiblePart } from '../mcp/visitor-text.js';
import type { ClickProblemDto, ShareDto } from './click-problem.dto.js';
import type { ProblemDay } from './problem-days-sql.js';
import type { StatusState } from './problem-status.kind.js';

const MAX_NAMED_LENGTH = 80;

/** Visitors chose these words, and they go on into the runs' labels and undo reports that agents read. */
export function problemName({ kind, element }: ProblemDay): string {
  const words = [element.tag, element.text ?? element.track ?? element.elementId].filter(Boolean).join(' ');
  return `${kind} click on ${visiblePart(words, MAX_NAMED_LENGTH) || 'an element'}`;
}

export function isReopened(fixed: StatusState['fixed'] | undefined, days: ProblemDay[]): boolean {
  return (
    !!fixed && days.some(({ day, clicks }) => day > fixed.day || (day === fixed.day && clicks > fixed.clicksThatDay))
  );
}

/** Largest first. */
export function sharesOf(days: ProblemDay[], spread: 'pages' | 'browsers' | 'devices'): ShareDto[] {
  const totals = new Map<string, number>();
  for (const day of days) {
    for (const [value, clicks] of Object.entries(day[spread])) totals.set(value, (totals.get(value) ?? 0) + clicks);
  }
  return [...totals]
    .sort(([value, clicks], [otherValue, otherClicks]) => otherClicks - clicks || (value < otherValue ? -1 : 1))
    .map(([value, clicks]) => ({ value: value || null, clicks }));
}

export function describeProblem(
  { id, kind, element }: ProblemDay,
  inRange: ProblemDay[],
  decision: StatusState | undefined,
  reopened: boolean,
): Required<ClickProblemDto> {
  const pages = sharesOf(inRange, 'pages');
  const sum = (metric: 'clicks' | 'visitors'): number => inRange.reduce((total, day) => total + day[metric], 0);
  return {
    id,
    kind,
    path: pages[0]?.value ?? null,
    pageCount: pages.length,
    element,
    clicks: sum('clicks'),
    visitors: sum('visitors'),
    status: decision?.status ?? 'open',
    reopened,
    note: decision?.note ?? null,
    trend: inRange.map(({ day, clicks, visitors }) => ({ day, clicks, visitors })),
  };
}
