import { labelOf } from '../../ui/words.js';

const LABELS: Record<string, string> = {
  path: 'Page',
  query: 'Query string',
  entryPath: 'Entry page',
  exitPath: 'Exit page',
  utmSource: 'UTM source',
  utmMedium: 'UTM medium',
  utmCampaign: 'Campaign',
  utmContent: 'UTM content',
  utmTerm: 'UTM term',
  os: 'Operating system',
  rule: 'Feature',
};

export const PROP = 'prop:';

export const dimensionLabel = (dimension: string): string =>
  dimension.startsWith(PROP) ? dimension.slice(PROP.length) : (LABELS[dimension] ?? labelOf(dimension));

const regions = new Intl.DisplayNames('en', { type: 'region' });
const languages = new Intl.DisplayNames('en', { type: 'language' });

/** A dimension's value as people say it: `DE` reads "Germany". */
export function valueLabel(dimension: string, value: string | null, ruleNames: Record<string, string> = {}): string {
  if (value === null) {
    if (dimension === 'source' || dimension === 'referrer') return 'Direct / none';
    return ['country', 'device', 'browser', 'os', 'language'].includes(dimension) ? 'Unknown' : '(none)';
  }
  if (dimension === 'rule') return ruleNames[value] ?? 'Deleted feature';
  if (dimension === 'country' && /^[A-Z]{2}$/.test(value)) return regions.of(value) ?? value;
  if (dimension === 'language' && /^[a-z]{2,3}(-[A-Z]{2})?$/i.test(value)) return languages.of(value) ?? value;
  if (dimension === 'channel' && value === 'ai') return 'AI assistants';
  if (dimension === 'device' || dimension === 'channel') return value.charAt(0).toUpperCase() + value.slice(1);
  return value || '(empty)';
}
