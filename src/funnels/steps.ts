import { type Click, type Condition, matchesConditions } from '../rules/conditions.js';
import { matchesWildcard } from '../scrubbing/wildcard.js';
import type { NameOf } from '../setup-runs/items/item-kind.js';

export type Step =
  { type: 'page'; path: string; host?: string } | { type: 'rule'; ruleId: string } | { type: 'event'; name: string };

/** An event as stored, with a click's element spread into it. */
type StepCandidate = Click & { type: string; name?: string | null };

export function fillsStep(step: Step, event: StepCandidate, conditionsOf: (ruleId: string) => Condition[]): boolean {
  switch (step.type) {
    case 'page':
      return (
        event.type === 'pageview' &&
        matchesWildcard(step.path, event.path ?? '') &&
        matchesWildcard(step.host ?? '*', event.host ?? '')
      );
    case 'rule':
      return event.type === 'click' && matchesConditions(conditionsOf(step.ruleId), event);
    case 'event':
      return event.type === 'custom' && event.name === step.name;
  }
}

export function stepName(step: Step, nameOf: NameOf): string {
  if (step.type === 'page') return (step.host ?? '') + step.path;
  return step.type === 'rule' ? nameOf(step.ruleId) : step.name;
}

export const stepsInWords = (steps: Step[], nameOf: NameOf): string =>
  steps.map((step) => `${step.type} ${stepName(step, nameOf)}`).join(', then ');
