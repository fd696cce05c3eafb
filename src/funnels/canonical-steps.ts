import { Problem } from '../platform/http/problem.js';
import { canonicalHost } from '../rules/canonical-conditions.js';
import { canonicalPath } from '../rules/canonical-path.js';
import type { ScrubOptions } from '../scrubbing/paths.js';
import { cleanText, MAX_LABEL_LENGTH, scrubText } from '../scrubbing/text.js';
import type { StepDto } from './funnel.dto.js';
import type { Step } from './steps.js';

function canonicalEventName(name: string, options: ScrubOptions, field: string): string {
  const stored = scrubText(name, MAX_LABEL_LENGTH, options);
  if (stored && stored === cleanText(name, MAX_LABEL_LENGTH)) return stored;
  throw Problem.invalid({ field, message: `could never match, because it is stored as ${stored || 'nothing'}` });
}

/** Spelled as events are. A step that scrubbing would keep from ever matching is refused. */
export function canonicalSteps(steps: StepDto[], options: ScrubOptions): Step[] {
  return (steps as Step[]).map((step, index) => {
    if (step.type === 'rule') return { ...step };
    if (step.type === 'event') return { ...step, name: canonicalEventName(step.name, options, `steps.${index}.name`) };
    const path = canonicalPath(step.path, 'matches', options, `steps.${index}.path`);
    return { type: 'page', path, ...(step.host && { host: canonicalHost(step.host, 'matches') }) };
  });
}
