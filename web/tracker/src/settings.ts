import { maskText, maskUrl } from '../../../src/scrubbing/masking.js';
import type { ScrubOptions } from '../../../src/scrubbing/paths.js';

export const { dataset, src: scriptUrl } = document.currentScript as HTMLScriptElement;

const options: ScrubOptions = {
  queryKeys: dataset.queryKeys?.match(/\S+/g) ?? [],
  numberedPaths: dataset.numberedPaths?.match(/\S+/g) ?? [],
};

export const safeUrl = (address: string): string => maskUrl(address, options);

/** Masked before it is cut to size, because half a secret is not recognized. Empty text is left out of an event. */
export const safeText = (text?: string | null): string | undefined =>
  maskText((text ?? '').slice(0, 5000).replace(/\s+/g, ' ').trim(), options).slice(0, 200) || undefined;
