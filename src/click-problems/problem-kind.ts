export const PROBLEM_KINDS = ['rage', 'dead', 'slow', 'error'] as const;
export type ProblemKind = (typeof PROBLEM_KINDS)[number];
