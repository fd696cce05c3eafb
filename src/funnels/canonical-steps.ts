import { canonicalHost } from '../rules/canonical-conditions.js';
import { canonicalPath } from '../rules/canonical-path.js';
import type { ScrubOptions } from '../scrubbing/paths.js';
import type { StepDto } from './funnel.dto.js';
import type { Step } from './steps.js';

export function canonicalSteps(steps: StepDto[], options: ScrubOptions): Step[] {
  return (steps as Step[]).map((step, index) => {
    if (step.type !== 'page') return { ...step };
    const path = canonicalPath(step.path, 'matches', options, `steps.${index}.path`);
    return { type: 'page', path, ...(step.host && { host: canonicalHost(step.host, 'matches') }) };
  });
}
