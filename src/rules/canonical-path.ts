import { Problem } from '../platform/http/problem.js';
import { scrubPath, type ScrubOptions, spellPath } from '../scrubbing/paths.js';
import type { Op } from './conditions.js';

// Stand-ins for a pattern's open parts. Digits survive scrubbing only in a date or after /page, so those are tried too.
const OPEN_END = ['', '/10', '26/10'];
const OPEN_MIDDLE = ['x', '10', '2026', '2026/10', 'page'];

/**
 * Gives a path, or the part of one that `op` compares, the spelling of events' paths. It refuses one that no event can
 * have, because scrubbing would have altered it.
 */
export function canonicalPath(value: string, op: Op, options: ScrubOptions, field: string): string {
  const refuse = (message: string): never => {
    throw Problem.invalid({ field, message });
  };
  const isAnchored = op !== 'contains' && !(op === 'matches' && value.startsWith('*'));
  if (isAnchored && !value.startsWith('/')) refuse('must be a path that starts with /, without a host');
  if (/\?|#(?!!?\/)/.test(value))
    refuse(`could never match: paths are stored without query or anchor, as ${spellPath(value)}`);

  const spelled = op === 'contains' || op === 'startsWith' ? spellPath(`${value}*`).slice(0, -1) : spellPath(value);
  const couldMatch = examplesOf(spelled, op).some((path) => scrubPath(path, options) === spellPath(path));
  if (!couldMatch) refuse(`could never match, because such paths are scrubbed: use ${scrubPath(value, options)}`);
  return spelled;
}

function examplesOf(value: string, op: Op): string[] {
  switch (op) {
    case 'startsWith':
      return OPEN_END.map((end) => value + end);
    case 'contains':
      return OPEN_MIDDLE.flatMap((start) => OPEN_END.map((end) => `/${start}${value}${end}`));
    case 'matches':
      return OPEN_MIDDLE.map((part) => value.replace(/^\*/, '/*').replaceAll('*', part));
    default:
      return [value];
  }
}
