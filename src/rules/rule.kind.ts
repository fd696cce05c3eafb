import type { ItemKind, StateOf } from '../setup-runs/items/item-kind.js';
import { conditionsInWords } from './conditions.js';
import { Rule } from './rule.entity.js';

export type RuleState = StateOf<Rule>;

export const RULE: ItemKind<Rule> = {
  name: 'rule',
  noun: 'rule',
  entity: Rule,
  rank: 10,
  limit: 'rules',
  definition: ['name', 'conditions'],
  words: { conditions: conditionsInWords },
  nameOf: ({ name }) => name,
};
