// The other products' names for browsers, systems, devices and countries, as live events have them.
import { memoize } from '../ingest/memoize.js';
import { scrubText } from '../scrubbing/text.js';

const UNKNOWN = new Set(['', '(not set)', '(none)', 'unknown']);

/** `aliases` gives, for each of our names, a pattern of the others' names in lower case. */
function naming(aliases: Record<string, RegExp>): (name: string) => string | null {
  const named = memoize(1000, (name) => {
    const lower = name.toLowerCase();
    if (UNKNOWN.has(lower)) return { name: null };
    const ours = Object.entries(aliases).find(([our, theirs]) => our.toLowerCase() === lower || theirs.test(lower));
    return { name: ours?.[0] ?? (scrubText(name, 100) || null) };
  });
  return (name) => named(name).name;
}

export const browserNamed = naming({
  Chrome: /^(crios|chromium-webview|chrome (mobile|webview).*)$/,
  // Umami says `facebook` and `instagram` only of their apps on iOS.
  Safari: /^(ios|ios-webview|mobile safari|facebook|instagram)$/,
  Firefox: /^(fxios|firefox mobile.*)$/,
  Edge: /^(edge-|microsoft edge)/,
  Opera: /^opera[- ]/,
  'Samsung Internet': /^samsung/,
  'Yandex Browser': /^yandex/,
  'Internet Explorer': /^ie$/,
  'Android Browser': /^android$/,
  'Amazon Silk': /^silk$/,
  Miui: /^miui/,
  Vivaldi: /^vivaldi/,
  BlackBerry: /^bb10$/,
});

export const systemNamed = naming({
  Windows: /^windows (?!phone|mobile)/,
  macOS: /^mac( os.*)?$/,
  iOS: /^ipados$/,
  Android: /^android os$/,
  Linux: /^(gnu\/linux|ubuntu|fedora|debian)$/,
  'Chrome OS': /^chrom(e|ium) ?os$/,
});

export const deviceNamed = naming({ desktop: /^laptop$/, mobile: /^smartphone$/, tablet: /^ipad$/, tv: /^smarttv$/ });

/** `ZZ` and `XX` stand for an unknown country. */
export const countryNamed = (code: string): string | null =>
  /^(?!zz|xx)[a-z]{2}$/i.test(code) ? code.toUpperCase() : null;
