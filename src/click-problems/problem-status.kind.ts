import type { ItemKind, StateOf } from '../setup-runs/items/item-kind.js';
import { ProblemStatus } from './problem-status.entity.js';

export type StatusState = StateOf<ProblemStatus>;

export const UNDECIDED = { status: 'open', note: null, fixed: null } as const;

export const CLICK_PROBLEM: ItemKind<ProblemStatus> = {
  name: 'clickProblem',
  noun: 'click problem',
  entity: ProblemStatus,
  rank: 60,
  definition: ['status', 'note', 'fixed'],
  fixed: ['name'],
  initial: UNDECIDED,
  words: { fixed: (fixed) => `on ${fixed?.day}` },
  nameOf: ({ name }) => name,
};
