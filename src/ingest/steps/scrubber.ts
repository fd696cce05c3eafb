import { LRUCache } from 'lru-cache';
import { DEFAULT_OPTIONS, type ScrubOptions } from '../../scrubbing/paths.js';
import { MAX_LABEL_LENGTH, scrubText } from '../../scrubbing/text.js';
import { scrubHref, scrubUrl } from '../../scrubbing/urls.js';

type Scrub<Result> = (text: string, options: ScrubOptions) => Result;

/** Scrubbing is most of an event's cost, and visitors see the same few pages and buttons. */
function remembered<Result>(scrub: Scrub<Result>, max: number): Scrub<Result> {
  const known = new LRUCache<string, { options: ScrubOptions; result: Result }>({
    max,
    maxSize: 100 * max,
    maxEntrySize: 2000,
    sizeCalculation: (_, text) => text.length + 1,
  });
  return (text, options) => {
    let entry = known.get(text);
    if (entry?.options !== options) known.set(text, (entry = { options, result: scrub(text, options) }));
    return entry.result;
  };
}

const textUpTo = (length: number, max: number): Scrub<string | null> =>
  remembered((text, options) => scrubText(text, length, options) || null, max);

/** Results are remembered for one object of options, so projects without their own share one. */
export function scrubOptionsOf(project: ScrubOptions): ScrubOptions {
  return project.queryKeys.length + project.numberedPaths.length > 0 ? project : DEFAULT_OPTIONS;
}

export const scrub = {
  url: remembered(scrubUrl, 20_000),
  href: remembered(scrubHref, 20_000),
  label: textUpTo(MAX_LABEL_LENGTH, 20_000),
  propKey: textUpTo(50, 1000),
  sentence: textUpTo(200, 5000),
};
