import { type Condition, conditionsInWords, meaningOf } from '../../rules/conditions.js';
import type { RuleState } from '../../rules/rule.kind.js';
import { type Counted, keyOf } from '../../stats/counted-definitions.js';
import { type Step, stepName } from '../steps.js';

export type ResolvedStep = Exclude<Step, { type: 'rule' }> | { type: 'click'; conditions: Condition[] };

/** What a funnel counts: its steps, with each rule's conditions in place of its id. */
export type Definition = Counted<ResolvedStep[]>;

type RulesById = ReadonlyMap<string, RuleState>;

export const byId = (rules: RuleState[]): RulesById => new Map(rules.map((rule) => [rule.id, rule]));

export const ruleIdsOf = (steps: Step[]): string[] => [
  ...new Set(steps.flatMap((step) => (step.type === 'rule' ? step.ruleId : []))),
];

/** Steps that mean the same get the same key. `rules` must hold every rule that they name. */
export function resolve(steps: Step[], rules: RulesById): Definition {
  const definition = steps.map((step): ResolvedStep => {
    if (step.type === 'page') return { type: 'page', path: step.path, host: step.host };
    if (step.type === 'event') return { type: 'event', name: step.name };
    return { type: 'click', conditions: (rules.get(step.ruleId) as RuleState).conditions.map(meaningOf) };
  });
  return { key: keyOf(definition), definition };
}

/** For an earlier definition, whose rules may since have changed or gone. */
export const resolvedStepName = (step: ResolvedStep): string =>
  step.type === 'click' ? `Click where ${conditionsInWords(step.conditions)}` : stepName(step, String);
