import { type Range, readRange } from './shared/range.js';

export const SPLITS = ['source', 'utmCampaign', 'entryPath', 'device', 'browser', 'country', 'day'] as const;
export const JOURNEY_LENGTHS = [2, 3, 4, 5];
export const PROBLEM_VIEWS = ['open', 'fixed', 'ignored', 'all'] as const;

type Search = Record<string, unknown>;

const oneOf = <Value>(values: readonly Value[], given: unknown): Value | undefined =>
  values.find((value) => value === given);
const text = (given: unknown): string | undefined => (typeof given === 'string' && given ? given : undefined);

export const readFunnelSearch = (search: Search): Range & { split?: (typeof SPLITS)[number]; definition?: string } => ({
  ...readRange(search),
  split: oneOf(SPLITS, search.split),
  definition: text(search.definition),
});

export const readJourneysSearch = (
  search: Search,
): Range & { anchor?: 'start' | 'end'; at?: string; steps?: number } => ({
  ...readRange(search),
  anchor: oneOf(['start', 'end'] as const, search.anchor),
  at: text(search.at),
  steps: oneOf(JOURNEY_LENGTHS, search.steps),
});

export const readProblemsSearch = (
  search: Search,
): Range & { status?: (typeof PROBLEM_VIEWS)[number]; problem?: string } => ({
  ...readRange(search),
  status: oneOf(PROBLEM_VIEWS, search.status),
  problem: text(search.problem),
});
