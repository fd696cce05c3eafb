import { RULE } from '../rules/rule.kind.js';
import type { ItemKind, StateOf } from '../setup-runs/items/item-kind.js';
import { Funnel } from './funnel.entity.js';
import { stepsInWords } from './steps.js';

export type FunnelState = StateOf<Funnel>;

export const FUNNEL: ItemKind<Funnel> = {
  name: 'funnel',
  noun: 'funnel',
  entity: Funnel,
  rank: 30,
  limit: 'funnels',
  definition: ['name', 'steps'],
  references: {
    steps: (steps) => steps.flatMap((step) => (step.type === 'rule' ? { kind: RULE.name, id: step.ruleId } : [])),
  },
  words: { steps: stepsInWords },
  nameOf: ({ name }) => name,
};
